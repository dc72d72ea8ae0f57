import { definePlugin, defineSceneKey, Random } from "tickloom";
import { COLUMN_STEP, DIRECTIONS, grid, Layout, ROW_STEP } from "tickloom/systems/grid";
import * as z from "zod/mini";

const LONGEST_SIDE = 1001;
const side = z.int().check(
  z.gte(5),
  z.lte(LONGEST_SIDE),
  z.refine((cells) => cells % 2 === 1, "expected an odd number, since walls and paths take turns."),
);

/**
 * By cell, 1 where there is a path. All paths are connected. `loops` is the chance that a wall
 * between two of them is opened as well; at 0 there is one way from any cell to any other.
 */
export function carve(width: number, height: number, loops: number, random: Random): Uint8Array {
  const isPath = new Uint8Array(width * height);
  const trail = [width + 1];
  isPath[width + 1] = 1;
  while (trail.length > 0) {
    const cell = trail[trail.length - 1];
    const strides = DIRECTIONS.flatMap((direction) => {
      const column = (cell % width) + 2 * COLUMN_STEP[direction];
      const row = Math.floor(cell / width) + 2 * ROW_STEP[direction];
      const isNew =
        column > 0 && column < width && row > 0 && row < height && !isPath[row * width + column];
      return isNew ? [ROW_STEP[direction] * width + COLUMN_STEP[direction]] : [];
    });
    if (strides.length === 0) {
      trail.pop();
      continue;
    }
    const stride = random.pick(strides);
    isPath[cell + stride] = isPath[cell + 2 * stride] = 1;
    trail.push(cell + 2 * stride);
  }
  for (let row = 1; row < height - 1; row++) {
    for (let column = 1 + (row % 2); column < width - 1; column += 2) {
      if (random.chance(loops)) isPath[row * width + column] = 1;
    }
  }
  return isPath;
}

/** A generated map, in place of `"grid"`. Things are prefabs' names. */
const labyrinthKey = defineSceneKey(
  "labyrinth",
  z.strictObject({
    width: side,
    height: side,
    seed: z.uint32(),
    loops: z.number().check(z.gte(0), z.lte(1)),
    wall: z.string(),
    /** Goes in the middle. */
    start: z.string(),
    /** How many of each go on paths at random. */
    scatter: z.record(z.string(), z.int().check(z.nonnegative())),
  }),
  ({ width, height, seed, loops, wall, start, scatter }, scene) => {
    const random = new Random(seed);
    const layout = new Layout({ width, height });
    const put = (prefab: string, cell: number, pool = false) =>
      layout.add({ prefab, pool }, cell % width, Math.floor(cell / width), scene.place);
    const middle = ((height >> 1) | 1) * width + ((width >> 1) | 1);
    const free: number[] = [];
    carve(width, height, loops, random).forEach((isPath, cell) => {
      if (!isPath) put(wall, cell, true);
      else if (cell === middle) put(start, cell);
      else free.push(cell);
    });
    random.shuffle(free);
    for (const [prefab, count] of Object.entries(scatter)) {
      const cells = free.splice(0, count);
      for (const cell of cells) put(prefab, cell);
      if (cells.length === count) continue;
      scene.place.at("scatter", prefab).report(`the paths have room for only ${cells.length}.`);
    }
    layout.addTo(scene);
  },
);

export const labyrinth = definePlugin({
  name: "labyrinth",
  requires: [grid],
  sceneKeys: [labyrinthKey],
});
