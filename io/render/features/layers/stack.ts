import type { World } from "tickloom";
import { BlendMode } from "tickloom/components/graphics";
import { Mask } from "tickloom/components/layers";
import type { DrawCall } from "../../feature.ts";
import type { Batch } from "../../feed/order.ts";
import type { BlendName } from "../../painters/blending.ts";
import { entryOf, idOf } from "./entry.ts";
import { Sorter, type SortRule } from "./sorter.ts";
import type { Styles } from "./styles.ts";

/** Entries that one draw call can take. */
export interface Run {
  readonly blend: BlendName;
  readonly start: number;
  readonly count: number;
}

/** By a mode's code, the blending that draws it. To add is to blend normally, with an alpha of 0. */
const BLENDINGS = (Object.keys(BlendMode) as BlendName[]).map((name) =>
  name === "add" ? "normal" : name,
);

/** The members of some calls on one layer, in drawing order. It lasts while they and their styles do. */
export class Stack {
  /** An entry's kind is the index of its call. */
  readonly entries: Uint32Array;
  runs: readonly Run[] = [];
  /** The kind of each member that is a mask. */
  readonly maskKinds = new Map<number, number>();
  /** Whether any member is masked. */
  isMasked = false;
  readonly #batches: readonly Batch[];
  readonly #version: number;
  readonly sorter: Sorter | undefined;
  #mixesBlendings = false;
  #sortedAt: number | undefined;

  constructor(
    world: World,
    private readonly styles: Styles,
    calls: readonly DrawCall[],
    private readonly rule: SortRule | undefined,
  ) {
    this.#batches = calls.map(({ batch }) => batch);
    this.#version = this.#presentVersion;
    this.entries = this.#list(world, calls);
    this.sorter = rule && new Sorter(world, rule, this.entries);
  }

  isFor(calls: readonly DrawCall[]): boolean {
    return (
      this.#version === this.#presentVersion &&
      calls.length === this.#batches.length &&
      calls.every(({ batch }, index) => batch === this.#batches[index])
    );
  }

  /** `moment` changes whenever the world does. Gives whether the entries have changed. */
  update(moment: number): boolean {
    if (moment === this.#sortedAt) return false;
    const hasChanged = this.sorter?.sort() || this.#sortedAt === undefined;
    this.#sortedAt = moment;
    if (hasChanged) this.runs = this.#findRuns();
    return hasChanged;
  }

  /** Both parts only rise. */
  get #presentVersion(): number {
    return this.styles.version + (this.rule?.groups.version ?? 0);
  }

  #list(world: World, calls: readonly DrawCall[]): Uint32Array {
    const { masks, blends, clipNumbers } = this.styles;
    const { visible } = world.columns(Mask);
    const entries = new Uint32Array(calls.reduce((sum, { batch }) => sum + batch.count, 0));
    let count = 0;
    for (const [kind, { feed, batch }] of calls.entries()) {
      for (let place = batch.start; place < batch.start + batch.count; place++) {
        const id = feed.order.idAt(place);
        if (masks.has[id]) {
          if (!this.maskKinds.has(id)) this.maskKinds.set(id, kind);
          if (!visible[id]) continue;
        }
        if (clipNumbers[id] !== 0) this.isMasked = true;
        if (BLENDINGS[blends[id]] !== "normal") this.#mixesBlendings = true;
        entries[count++] = entryOf(id, kind);
      }
    }
    return entries.subarray(0, count);
  }

  #findRuns(): Run[] {
    const { entries } = this;
    const { blends } = this.styles;
    const blendAt = (place: number) => BLENDINGS[blends[idOf(entries[place])]];
    const runs: Run[] = [];
    for (let start = 0; start < entries.length; ) {
      const blend = blendAt(start);
      let end = this.#mixesBlendings ? start + 1 : entries.length;
      while (end < entries.length && blendAt(end) === blend) end++;
      runs.push({ blend, start, count: end - start });
      start = end;
    }
    return runs;
  }
}
