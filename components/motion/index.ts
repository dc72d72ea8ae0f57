import { defineComponent, f32 } from "tickloom";

/** In the scene's units, with y pointing up. */
export const Position = defineComponent("Position", { x: f32(), y: f32() });

/** Units a second. */
export const Velocity = defineComponent("Velocity", { x: f32(), y: f32() });

/** Radians, anticlockwise. */
export const Rotation = defineComponent("Rotation", { angle: f32() });

/** Multiplies the size at which the entity is drawn. */
export const Scale = defineComponent("Scale", { x: f32(1), y: f32(1) });
