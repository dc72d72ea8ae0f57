import { CommandRefused, Edit, type Timeline, type Values } from "tickloom";
import { Signal } from "../signal.ts";
import type { Chronicle } from "../timeline/chronicle.ts";
import { type Change, findChange } from "../timeline/find-change.ts";
import { isSameProbe, type Probe } from "../timeline/probe.ts";
import type { Workbench } from "../workbench.ts";

/** Milliseconds of searching between two looks at the page. */
const SLICE = 25;

export interface Inquiry {
  readonly probe: Probe;
  /** The history that was asked. */
  readonly timeline: Timeline;
  /** The latest tick that was looked at. */
  readonly last: number;
  /** While it is looking: how many ticks it has run again. */
  ran?: number;
  change?: Change;
}

/** What the inspector's widgets do: edits, plots and the question why. */
export class Inspection {
  readonly changed = new Signal();
  inquiry: Inquiry | undefined;
  #withdraw: (() => void) | undefined;

  constructor(
    readonly bench: Workbench,
    readonly chronicle: Chronicle,
  ) {
    bench.game.watch(CommandRefused, ({ command, reason }) => {
      if (command === Edit.name) this.#refuse(reason);
    });
    bench.selection.onChange(() => this.dismiss());
    bench.game.onFrame(() => {
      if (this.inquiry && !isOnRecord(this.inquiry, bench.game.timeline)) this.dismiss();
    });
  }

  /** A command runs at the start of a tick, so a paused game takes one step. */
  edit(edit: Partial<Values<typeof Edit.fields>>): void {
    const { transport, game } = this.bench;
    const { engine } = game;
    this.#withdraw?.();
    if (engine.status === "stopped" || engine.status === "failed") {
      this.#refuse("The game is over. Step back or restart first.");
      return;
    }
    transport.endRewind();
    engine.send(Edit, edit);
    if (engine.paused) transport.stepForward();
    this.changed.send();
  }

  togglePlot(probe: Probe): void {
    this.chronicle.toggle(probe);
    if (this.isPlotted(probe)) this.bench.showPanel("timeline");
    this.changed.send();
  }

  isPlotted(probe: Probe): boolean {
    return this.chronicle.tracks.some((track) => isSameProbe(track.probe, probe));
  }

  /** Pauses, and goes to the latest tick up to `last` that changed the value. */
  async ask(probe: Probe, last = this.bench.game.engine.tick): Promise<void> {
    const { transport, game } = this.bench;
    const { timeline, engine } = game;
    transport.endRewind();
    engine.paused = true;
    const inquiry: Inquiry = { probe, timeline, last: Math.min(last, timeline.end), ran: 0 };
    this.inquiry = inquiry;
    const { end } = timeline;
    try {
      const search = findChange(timeline, probe, inquiry.last);
      let until = performance.now() + SLICE;
      let next = search.next();
      for (; !next.done; next = search.next()) {
        if (performance.now() < until) continue;
        inquiry.ran = next.value;
        await new Promise((resolve) => setTimeout(resolve));
        if (this.inquiry !== inquiry) return;
        if (game.timeline !== timeline || timeline.end !== end) return this.dismiss();
        until = performance.now() + SLICE;
      }
      Object.assign(inquiry, { ran: undefined, change: next.value });
      if (next.value) transport.seek(next.value.tick);
      this.changed.send();
    } catch (error) {
      this.dismiss();
      this.bench.showError("History runs differently a second time. Try tickloom verify.", error);
    }
  }

  dismiss(): void {
    this.inquiry = undefined;
    this.changed.send();
  }

  #refuse(reason: string): void {
    this.#withdraw = this.bench.showError("The edit was refused", reason);
  }
}

/** False once a reload, a restart or new input has replaced the ticks that an answer speaks of. */
function isOnRecord({ timeline, change, last }: Inquiry, present: Timeline): boolean {
  return timeline === present && timeline.end >= (change?.tick ?? last);
}
