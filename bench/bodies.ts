import { readScene, type Scene } from "tickloom";
import { nodeHost } from "tickloom/io/node";

export const MILLION = 1_000_000;
export const TICK_RATE = 60;
export const GRAVITY = { x: 0, y: -9.8 };
export const BOUNDS = { left: -50, right: 50, bottom: 0, top: 200, restitution: 1 };
/** The range that each column's first values are drawn from. */
export const START = {
  x: [-49, 49],
  y: [1, 100],
  vx: [-10, 10],
  vy: [-10, 10],
  radius: [0.05, 0.5],
} as const;

/** Elastic bodies in a box, with no graphics. */
export function bodiesScene(
  count: number,
  { pooled = true, restitution = 1 } = {},
): Promise<Scene> {
  const components = {
    Position: { x: { between: START.x }, y: { between: START.y } },
    Velocity: { x: { between: START.vx }, y: { between: START.vy } },
    Ballistic: { radius: { between: START.radius } },
  };
  const scene = {
    plugins: ["ballistics"],
    tickRate: TICK_RATE,
    resources: { Gravity: GRAVITY, Bounds: { ...BOUNDS, restitution } },
    entities: [{ count, components, ...(pooled && { pool: true }) }],
  };
  return readScene(scene, nodeHost);
}
