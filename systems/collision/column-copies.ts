import type { IdList } from "tickloom";
import type { IdBuffer } from "./buffers.ts";
import { isDense, spanOf } from "./id-span.ts";
import {
  COPIES,
  FROM_XS,
  FROM_YS,
  HEIGHTS,
  IDS,
  LAYER_SETS,
  MASKS,
  MOTIONS,
  OFFSET_XS,
  OFFSET_YS,
  RADII,
  WIDTHS,
  XS,
  YS,
} from "./kernel/layout.ts";
import type { Workspace } from "./workspace.ts";

type Column = Float32Array | Uint32Array | Uint8Array;

/** The columns from which the kernel makes its records, which JavaScript would be slow to write. */
export class ColumnCopies {
  /** The id that each copy starts at, or 0 if the colliders lie so far apart that each is picked out. */
  firstId = 0;
  /** The values in each copy. */
  span = 0;

  constructor(private readonly workspace: Workspace) {}

  /** For `count` colliders, which are all in `among`. Gives the bytes that the copies will take. */
  plan(count: number, among: IdList): number {
    const copiesAll = isDense(count, among);
    this.firstId = copiesAll ? among[0] : 0;
    this.span = copiesAll ? spanOf(among) : count;
    return COPIES * this.span * 4;
  }

  write(colliders: IdBuffer, buffer: ArrayBuffer, address: number): void {
    const { shapes, paths, motion } = this.workspace;
    const { offsetX, offsetY, width, height, radius, layers, mask } = this.workspace.colliders;
    const { span } = this;
    const floats = new Float32Array(buffer, address);
    const words = new Uint32Array(buffer, address);
    this.#copy(colliders, paths.fromX, floats, FROM_XS * span);
    this.#copy(colliders, paths.fromY, floats, FROM_YS * span);
    this.#copy(colliders, shapes.columns.x, floats, XS * span);
    this.#copy(colliders, shapes.columns.y, floats, YS * span);
    this.#copy(colliders, offsetX, floats, OFFSET_XS * span);
    this.#copy(colliders, offsetY, floats, OFFSET_YS * span);
    this.#copy(colliders, width, floats, WIDTHS * span);
    this.#copy(colliders, height, floats, HEIGHTS * span);
    this.#copy(colliders, radius, floats, RADII * span);
    this.#copy(colliders, layers, words, LAYER_SETS * span);
    this.#copy(colliders, mask, words, MASKS * span);
    this.#copy(colliders, motion, new Uint8Array(buffer, address), MOTIONS * span * 4);
    words.set(colliders.ids.subarray(0, colliders.length), IDS * span);
  }

  #copy<Held extends Column>(
    { ids, length }: IdBuffer,
    column: Held,
    target: Held,
    at: number,
  ): void {
    const { firstId, span } = this;
    if (firstId > 0) target.set(column.subarray(firstId, firstId + span), at);
    else for (let index = 0; index < length; index++) target[at + index] = column[ids[index]];
  }
}
