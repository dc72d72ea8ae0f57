import { defineEnum } from "tickloom";

/**
 * How a colour meets what is already drawn:
 * - `normal` covers it;
 * - `add` brightens it, as light does;
 * - `multiply` darkens and tints it, as stained glass does;
 * - `screen` brightens it more gently, and never past white;
 * - `subtract` takes the colour away from it.
 *
 * The others do as in a paint program. Particles and trails cannot use them.
 */
export const BlendMode = defineEnum([
  "normal",
  "add",
  "multiply",
  "screen",
  "subtract",
  "darken",
  "lighten",
  "overlay",
  "hardLight",
  "softLight",
  "colourDodge",
  "colourBurn",
  "difference",
  "exclusion",
]);
