import { defineComponent, f32, i16, text } from "tickloom";

/** Ties one of the game's own three.js objects to an entity. The game's view says how each is made. */
export const ThreeObject = defineComponent(
  "ThreeObject",
  {
    /** One of the names that the view gives to `provideObjects`. With none, nothing is drawn. */
    name: text(),
    /** Toward the viewer, among the three.js objects of its layer. */
    z: f32(),
    layer: i16(),
  },
  { presentation: true },
);
