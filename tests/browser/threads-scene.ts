import { drag } from "../../docs/examples/drag.ts";

const components = {
  Position: { x: { between: [-9, 9] }, y: { between: [1, 9] } },
  Velocity: { x: { between: [-30, 30] }, y: { between: [-9, 9] } },
  Ballistic: { radius: { between: [0, 0.5] } },
};

/** A built-in kernel and a user's, over enough bodies to share out. */
export const scene = {
  plugins: ["ballistics", drag],
  resources: { Gravity: { y: -9.8 }, Bounds: { left: -10, right: 10, bottom: 0 } },
  entities: [{ count: 100_001, pool: true, components }],
};
