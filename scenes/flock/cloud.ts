// The shape that the flock drifts toward: a disc that turns, bent and folded by slow waves.
import {
  array,
  cos,
  defineComponent,
  defineResource,
  defineSystem,
  type EachValues,
  f32,
  sin,
} from "tickloom";

export const Bird = defineComponent("Bird", {
  /** Its point on the disc, whose radius is 1. */
  u: f32(),
  v: f32(),
  /** How hard it makes for that point. Birds that differ give the cloud soft edges. */
  haste: f32(3, { min: 0 }),
});

type Wave = readonly [middle: number, swing: number, radiansASecond: number, phase: number];

/** How much x and y take of each term: 1, u, v, uv, uu, vv and uuu. */
// biome-ignore format: a table.
const WAVES: Record<"x" | "y", readonly Wave[]> = {
  x: [[0, 70, 0.23, 0], [350, 70, 0.31, 1], [0, 130, 0.43, 2], [0, 120, 0.37, 0.5], [0, 90, 0.29, 4], [0, 130, 0.53, 1], [0, 70, 0.47, 3]],
  y: [[40, 30, 0.37, 2], [0, 150, 0.41, 4], [145, 55, 0.27, 1], [0, 240, 0.33, 1.2], [0, 100, 0.49, 5], [0, 70, 0.59, 0], [0, -170, 0.41, 4.3]],
};
const TERMS = WAVES.x.length;
/** Radians a second. */
const SPIN = 0.2;
const LOWEST = -255;
const CUSHION = 90;

export const Cloud = defineResource("Cloud", {
  cos: f32(1),
  sin: f32(),
  x: array(f32(), TERMS),
  y: array(f32(), TERMS),
});

export const billow = defineSystem({
  name: "billow",
  run(world) {
    const seconds = world.tick * world.deltaTime;
    const levels = (waves: readonly Wave[]) =>
      waves.map(([middle, swing, pace, phase]) => middle + swing * sin(pace * seconds + phase));
    const angle = SPIN * seconds;
    const shape = { cos: cos(angle), sin: sin(angle), x: levels(WAVES.x), y: levels(WAVES.y) };
    Object.assign(world.resource(Cloud), shape);
  },
});

type Shape = Record<"cos" | "sin", number> & Record<"x" | "y", ArrayLike<number>>;

/** Where a bird's point of the disc is now. */
export function placeIn(cloud: Shape, bird: EachValues<typeof Bird.fields>) {
  const u = bird.u * cloud.cos - bird.v * cloud.sin;
  const v = bird.u * cloud.sin + bird.v * cloud.cos;
  const sum = (of: ArrayLike<number>) =>
    of[0] + u * (of[1] + v * of[3] + u * (of[4] + u * of[6])) + v * (of[2] + v * of[5]);
  // A smooth maximum, so that the cloud flattens as it nears the marsh.
  const height = sum(cloud.y) - LOWEST;
  return {
    x: sum(cloud.x),
    y: LOWEST + (height + Math.sqrt(height * height + CUSHION * CUSHION)) / 2,
  };
}
