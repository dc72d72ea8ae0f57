// How drawables are put together into a picture. All of it serves only the eye.

import { bool, defineComponent, defineTable, entity, f32, oneOf } from "tickloom";
import { BlendMode } from "tickloom/components/graphics";
import * as z from "zod/mini";

const FOR_THE_EYE = { presentation: true };

/** A scene's `"layers"`: the layers that are sorted, each under its number. */
export const Layers = defineTable(
  "layers",
  z.strictObject({
    /**
     * `"y"` draws what is lower in the world in front. A number field, such as `"Card.rank"`, draws
     * the larger value in front.
     */
    sortBy: z.union([z.literal("y"), z.string()]),
    /** Swaps front and back. */
    reverse: z._default(z.boolean(), false),
  }),
  { topLevel: true, ...FOR_THE_EYE },
);

/** Adjusts an entity's place in a sorted layer. */
export const Depth = defineComponent(
  "Depth",
  {
    /** Added to the y, or the field, that it is sorted by: -16 sorts it by a point 16 units lower. */
    offset: f32(),
    /** A child is drawn just in front of its parent, or with this just behind it. */
    behindParent: bool(),
    /** This child is sorted by itself, instead of staying beside its parent. */
    apart: bool(),
    /** Each child of this entity is sorted by itself, as the things in a room should be. */
    childrenApart: bool(),
  },
  FOR_THE_EYE,
);

/** How the drawables of an entity, and of its children, meet what is behind them. */
export const Blend = defineComponent("Blend", { mode: oneOf(BlendMode, "add") }, FOR_THE_EYE);

/** Makes an entity and its children scroll slower or faster than the world, so they look far or near. */
export const Parallax = defineComponent(
  "Parallax",
  {
    /** How fast it scrolls along each axis: 1 with the world, 0.5 half as fast, 0 not at all. */
    x: f32(1),
    y: f32(1),
    /** When the camera looks at this point, the entity is drawn exactly at its Position. */
    originX: f32(),
    originY: f32(),
  },
  FOR_THE_EYE,
);

/** Turns an entity's drawable into a window: its children show only where that drawable is. */
export const Mask = defineComponent(
  "Mask",
  {
    /** Makes it a hole instead: they show only where it is not. */
    invert: bool(),
    /** Draws the mask itself too, as the back of a panel. */
    visible: bool(),
  },
  FOR_THE_EYE,
);

/** Masks an entity and its children by one that is not their parent. */
export const Masked = defineComponent(
  "Masked",
  {
    /** An entity with a `Mask`. With none, nothing is cut off. */
    by: entity(),
  },
  FOR_THE_EYE,
);
