export { acos, asin, atan, atan2 } from "./arcs.ts";
export { type Easing, easings } from "./easings.ts";
export { exp, hypot, log, pow } from "./powers.ts";
export { Random } from "./random.ts";
export { cos, sin, tan } from "./sine.ts";
