import {
  defineComponent,
  defineEnum,
  defineResource,
  defineTable,
  entity,
  f32,
  i16,
  oneOf,
  text,
  u8,
  u16,
} from "tickloom";
import * as z from "zod/mini";

/** The most columns, and the most rows, that a grid can have. */
export const LONGEST_SIDE = 16_384;
/** The most cells that a grid can have in all. */
export const MOST_CELLS = 4_194_304;

/** The shape of a grid's cells and how they are laid out, under Tiled's names. */
export const Orientation = defineEnum([
  "orthogonal",
  "isometric",
  "staggered",
  "hexagonal",
  "oblique",
]);

/** The map: its size in cells, and where it lies in the world. */
export const Grid = defineResource("Grid", {
  width: u16(0, { max: LONGEST_SIDE }),
  height: u16(0, { max: LONGEST_SIDE }),
  cellWidth: f32(1, { min: 1e-6 }),
  cellHeight: f32(1, { min: 1e-6 }),
  /** The Position of the top left corner of the box around it; if oblique, of its first cell. */
  left: f32(),
  top: f32(),
  orientation: oneOf(Orientation),
  /** If staggered or hexagonal: `y` shifts every other row rightward, `x` every other column downward. */
  staggerAxis: oneOf(defineEnum(["y", "x"])),
  /** Which rows or columns are shifted. */
  staggerIndex: oneOf(defineEnum(["odd", "even"])),
  /** If hexagonal, the length of a cell's two upright sides; with the stagger axis `x`, its level ones. */
  sideLength: f32(0, { min: 0 }),
  /** If oblique, how far each row lies to the right of the last, and each column below the last. */
  skewX: f32(),
  skewY: f32(),
});

/** Walls that never change, and so need no entities. The `scenery` plugin lists this table. */
export const FixedWalls = defineTable(
  "FixedWalls",
  z.strictObject({
    /** Pairs of a cell's index and a number of cells from there on. */
    runs: z.array(z.int().check(z.nonnegative())),
  }),
);

/** Cells count from 0 at the top left, as text is read: a higher row has a lower `Position.y`. */
export const Cell = defineComponent("Cell", { column: i16(), row: i16() });

/** Clockwise, as seen on screen. */
export const Direction = defineEnum(["up", "right", "down", "left"]);

/**
 * The directions as they look on an isometric, staggered or hexagonal grid. The first four are
 * those of `Direction`. A hexagon also has `right` and `left` or, with a flat top, `down` and `up`.
 */
export const SlantedDirection = {
  upRight: 0,
  downRight: 1,
  downLeft: 2,
  upLeft: 3,
  right: 4,
  left: 5,
  down: 4,
  up: 5,
} as const;

/** Keeps movers out of its cell. */
export const Wall = defineComponent("Wall", {
  /** The kinds of mover that it stops, as a sum of 1, 2, 4 and so on up to 128. */
  blocks: u8(255),
});

/** Makes paths and flow fields avoid its cell, as for mud, or prefer it, as for a road. */
export const StepCost = defineComponent("StepCost", {
  /** What a step into its cell counts as. Bare ground is 1. Of several in a cell, the highest counts. */
  cost: f32(2, { min: 0.01, max: 1_000_000 }),
  /** The kinds of mover that pay it, as in `Wall.blocks`. */
  affects: u8(255),
});

/** A step from this cell in `direction` lands on the other tunnel of the same `pair`. */
export const Tunnel = defineComponent("Tunnel", { pair: text(), direction: oneOf(Direction) });

/** Marks its cell as a place to start from. Several may share a name. */
export const SpawnPoint = defineComponent("SpawnPoint", { name: text() });

/** Starts on a spawn point named `at`. Entities take turns among the points of that name. */
export const Spawns = defineComponent("Spawns", {
  at: text(),
  /** The point that it was given, and that `respawn` returns it to. */
  point: entity(),
});

/** Its Position travels to a neighbouring cell instead of jumping. The Cell changes at once. */
export const Glide = defineComponent("Glide", {
  /** How long a step takes. */
  ticks: u16(8),
  /** Ticks until it arrives; 0 at rest. The plugin writes this and the fields below. */
  ticksLeft: u16(),
  /** The cell that it is on its way to. The default is next to none, so the first move is a jump. */
  toColumn: { ...i16(-2), hidden: true },
  toRow: { ...i16(-2), hidden: true },
});
