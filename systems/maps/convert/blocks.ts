import { cached } from "../files.ts";
import type { Point } from "../model.ts";
import type { Batches, Model } from "./batches.ts";
import type { Conversion } from "./conversion.ts";

/** Boxes along a block's side. Larger ones would be found by more searches that they do not concern. */
const LONGEST = 16;
const ROOM_FOR_ROUNDING = 1.001;

/** `x` and `y` are the Position of its top left box. */
interface Block extends Point {
  readonly model: Model;
  columns: number;
  rows: number;
}

/** Scenery's colliders. Equal boxes that lie side by side are joined, since each entity adds to history. */
export class Blocks {
  /** By all that a box has but its place, the row that the next may join. */
  readonly #rows = new Map<string, Block>();
  /** By that and its span, the block that the row below it may join. */
  readonly #blocks = new Map<string, Block>();
  readonly #keys = new Map<Model, string>();
  readonly #pinned = new Map<Model, Model>();
  readonly #pins: boolean;

  constructor(
    private readonly batches: Batches,
    private readonly conversion: Conversion,
  ) {
    this.#pins = conversion.uses("collision");
  }

  add(model: Model, { x, y }: Point): void {
    const { Collider, Slope } = model.components;
    if (Slope || Collider.radius) {
      this.#place(model, { x, y });
      return;
    }
    const key = this.#keys.get(model) ?? JSON.stringify(model.components);
    this.#keys.set(model, key);
    const row = this.#rows.get(key);
    const width = Collider.width as number;
    // Every row breaks at the same places, so that their pieces line up.
    const pieceAt = (x: number) => Math.floor(x / (LONGEST * width));
    if (row?.y === y && isSteps(x - row.x, row.columns, width) && pieceAt(row.x) === pieceAt(x)) {
      row.columns++;
      return;
    }
    if (row) this.#endRow(key, row);
    this.#rows.set(key, { model, x, y, columns: 1, rows: 1 });
  }

  flush(): void {
    for (const [key, row] of this.#rows) this.#endRow(key, row);
    for (const block of this.#blocks.values()) this.#close(block);
    this.#rows.clear();
    this.#blocks.clear();
  }

  #endRow(key: string, row: Block): void {
    const { height, oneWay } = row.model.components.Collider;
    const span = `${key} ${row.x} ${row.columns}`;
    const above = this.#blocks.get(span);
    // Each row of one-way boxes is a ledge of its own.
    const canGrow = above && !oneWay && above.rows < LONGEST;
    if (canGrow && isSteps(above.y - row.y, above.rows, height as number)) {
      above.rows++;
      return;
    }
    if (above) this.#close(above);
    this.#blocks.set(span, row);
  }

  #close({ model, x, y, columns, rows }: Block): void {
    const { Collider } = model.components;
    const { width, height } = Collider as Record<string, number>;
    const size = { width: columns * width, height: rows * height };
    const components = { ...model.components, Collider: { ...Collider, ...size } };
    const joined = columns * rows === 1 ? model : { ...model, components };
    const middle = { x: x + (size.width - width) / 2, y: y - (size.height - height) / 2 };
    this.#place(joined, middle);
  }

  #place(model: Model, position: Point): void {
    this.conversion.needsPins ||= this.#pins;
    const placed = this.#pins ? cached(this.#pinned, model, () => pinned(model)) : model;
    this.batches.add(placed, position);
  }
}

/** With a pin around its Position that is just large enough. */
function pinned(model: Model): Model {
  const collider = model.components.Collider as Record<string, number>;
  const reach = (offset: number, side: number) =>
    (Math.abs(offset) + (collider.radius || side / 2)) * ROOM_FOR_ROUNDING;
  const Pinned = {
    reachX: reach(collider.offsetX, collider.width),
    reachY: reach(collider.offsetY, collider.height),
  };
  return { ...model, components: { ...model.components, Pinned } };
}

function isSteps(distance: number, count: number, step: number): boolean {
  return Math.abs(distance - count * step) < 1e-6 * step;
}
