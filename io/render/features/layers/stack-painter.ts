import { Parallax } from "tickloom/components/layers";
import type { DrawCall, FeatureContext } from "../../feature.ts";
import type { Brush } from "../../painters/painter.ts";
import { entryOf, NO_KIND } from "./entry.ts";
import { MaskTable } from "./mask-table.ts";
import type { Stack } from "./stack.ts";
import { StackBrushes } from "./stack-brushes.ts";
import { StyleColumns, withRoom } from "./style-columns.ts";
import type { Styles } from "./styles.ts";

/** A stack, and the calls of this drawing that it stands in for. */
export interface Pile {
  readonly stack: Stack;
  readonly calls: readonly DrawCall[];
}

/** Sends stacks to the GPU, and gives the calls that draw them. */
export class StackPainter {
  readonly #columns = new StyleColumns();
  readonly #masks: MaskTable;
  readonly #brushes: StackBrushes;
  /** Those that the GPU holds, one after another. */
  #stacks: readonly Stack[] = [];
  #entries: Uint32Array = new Uint32Array(0);
  #clips: Uint32Array[] = [0, 1, 2].map(() => new Uint32Array(0));
  #scrolledAt: number | undefined;

  constructor(
    private readonly context: FeatureContext,
    private readonly styles: Styles,
  ) {
    const { viewCentre, viewCentreRest, viewShift, canvasSize } = context.viewUniforms;
    const shared = { viewCentre, viewCentreRest, viewShift, canvasSize, ...this.#columns.uniforms };
    this.#masks = new MaskTable(context.gl, shared);
    this.#brushes = new StackBrushes({ ...shared, ...this.#masks.uniforms });
  }

  /** `moment` changes whenever the world does. Gives each pile's calls. */
  paint(piles: readonly Pile[], moment: number): DrawCall[][] {
    const { gl, stats } = this.context;
    const stacks = piles.map(({ stack }) => stack);
    const areNew =
      stacks.length !== this.#stacks.length ||
      stacks.some((stack, index) => stack !== this.#stacks[index]);
    const areResorted = stacks.filter((stack) => stack.update(moment)).length > 0;
    this.#stacks = stacks;
    if (areNew) this.#setStyles(piles);
    if (areNew || areResorted) this.#setEntries();
    if (moment !== this.#scrolledAt) this.#setParallax();
    this.#scrolledAt = moment;
    const maskKinds = stacks.some(({ isMasked }) => isMasked) ? this.#setClips(piles) : undefined;
    stats.uploadedBytes += this.#columns.upload(gl);
    if (maskKinds) this.#masks.fill(maskKinds, this.styles.clips.length);

    let start = 0;
    return piles.map((pile) => {
      const calls = this.#callsOf(pile, start, pile.stack.isMasked ? maskKinds : undefined);
      start += pile.stack.entries.length;
      return calls;
    });
  }

  dispose(): void {
    this.#columns.dispose();
    this.#masks.dispose();
    this.#brushes.dispose();
  }

  #callsOf({ stack, calls }: Pile, first: number, maskKinds?: readonly Brush[]): DrawCall[] {
    const [{ feed, batch }] = calls;
    const arePoints = !maskKinds && calls.every(({ brush }) => brush.vertices === 1);
    const kinds = calls.map(({ brush, quads }) => (arePoints ? brush : quads));
    const blends = new Set(stack.runs.map(({ blend }) => blend));
    const brushes = Object.fromEntries(
      Array.from(blends, (blend) => [blend, this.#brushes.get(kinds, maskKinds, blend)]),
    );
    const { sorter } = stack;
    return stack.runs.map(({ blend, start, count }) => ({
      feed,
      depthAt: sorter && ((place) => sorter.depthAt(place - first)),
      batch: { layer: batch.layer, start: first + start, count },
      brush: brushes[blend],
      quads: brushes[blend],
    }));
  }

  #setStyles(piles: readonly Pile[]): void {
    const feeds = new Set(piles.flatMap(({ calls }) => calls.map(({ feed }) => feed)));
    const spans = [...feeds].flatMap(({ members }) => members.spans);
    for (const name of ["blends", "scrollers", "clipNumbers"] as const) {
      this.#columns.set(name, this.styles[name], spans);
    }
  }

  #setEntries(): void {
    const count = this.#stacks.reduce((sum, { entries }) => sum + entries.length, 0);
    if (count === 0) return;
    this.#entries = withRoom(this.#entries, count);
    let start = 0;
    for (const { entries } of this.#stacks) {
      this.#entries.set(entries, start);
      start += entries.length;
    }
    this.#columns.set("entries", this.#entries, [{ start: 0, end: count }]);
  }

  #setParallax(): void {
    const { ids } = this.styles.scrolling;
    if (ids.length === 0) return;
    const spans = [{ start: ids[0], end: ids[ids.length - 1] + 1 }];
    const { x, y, originX, originY } = this.context.world.columns(Parallax);
    this.#columns.set("scrollX", x, spans);
    this.#columns.set("scrollY", y, spans);
    this.#columns.set("scrollOriginX", originX, spans);
    this.#columns.set("scrollOriginY", originY, spans);
  }

  /** Gives the brushes that the masks are drawn with, by their kinds. */
  #setClips(piles: readonly Pile[]): Brush[] {
    const kinds: Brush[] = [];
    const entries = new Map<number, number>();
    for (const { stack, calls } of piles) {
      for (const [id, kind] of stack.maskKinds) {
        if (entries.has(id)) continue;
        const brush = calls[kind].quads;
        if (!kinds.includes(brush)) kinds.push(brush);
        entries.set(id, entryOf(id, kinds.indexOf(brush)));
      }
    }

    const { clips } = this.styles;
    const end = clips.length + 1;
    this.#clips = this.#clips.map((words) => withRoom(words, end));
    const [masks, inverts, nexts] = this.#clips;
    for (let number = 1; number < end; number++) {
      const { mask, invert, next } = clips[number - 1];
      masks[number] = entries.get(mask) ?? entryOf(0, NO_KIND);
      inverts[number] = Number(invert);
      nexts[number] = next;
    }
    const spans = [{ start: 1, end }];
    this.#columns.set("clipMasks", masks, spans);
    this.#columns.set("clipInverts", inverts, spans);
    this.#columns.set("clipNexts", nexts, spans);
    return kinds;
  }
}
