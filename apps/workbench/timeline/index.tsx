import type { Bench } from "../bench.ts";
import { renderLive } from "../tools/live.ts";
import type { Workbench } from "../workbench.ts";
import type { Chronicle } from "./chronicle.ts";
import { TimelinePanel } from "./panel.tsx";

/** Milliseconds of each frame for going through ticks that were not seen being played. */
const SLICE = 8;

export function addTimeline(bench: Workbench, chronicle: Chronicle): void {
  bench.addPanel({
    id: "timeline",
    title: "Timeline",
    dock: "bottom",
    mount(element) {
      keepUp(bench, chronicle, element);
      renderLive(bench, element, () => <TimelinePanel bench={bench} chronicle={chronicle} />);
    },
  });
}

function keepUp(bench: Bench, chronicle: Chronicle, element: HTMLElement): void {
  const { game } = bench;
  let failed: object | undefined;
  bench.addIo({ onTickEnd: (_, events) => chronicle.notePlayed(game.timeline, events) });
  game.onFrame(() => {
    if (element.hidden || failed === game.timeline) return;
    const until = performance.now() + SLICE;
    try {
      while (chronicle.catchUp(game.timeline) && performance.now() < until);
    } catch (error) {
      failed = game.timeline;
      bench.showError("History runs differently a second time. Try tickloom verify.", error);
    }
  });
}
