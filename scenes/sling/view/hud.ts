import type { World } from "tickloom";
import { el, type Stage, setText } from "tickloom/io/browser";
import { Burr } from "../pieces.ts";
import { GoTo, LEVELS, Level, Medals, Round } from "../round.ts";
import { Throws } from "../throwing.ts";

/** So long after the last stone, things have come to rest. */
const SETTLE_TICKS = 240;

/** The level's name and stones, a button for each level, and a line of advice. */
export function createHud(stage: Stage): HTMLElement[] {
  const goTo = (level: number) => stage.engine.send(GoTo, { level });
  const levels = Array.from({ length: LEVELS }, (_, at) =>
    el("button", { "aria-label": `Level ${at + 1}`, onclick: () => goTo(at + 1) }, `${at + 1}`),
  );
  const name = el("h1");
  const stones = el("div", { className: "stones", role: "img" });
  const advice = el("p", { role: "status" });
  const next = el("button", { className: "tl-button tl-primary", "data-control": "throw" });

  stage.onFrame(() => {
    const { world } = stage.engine;
    const level = world.resource(Level);
    const { phase, thrown } = world.resource(Round);
    const medals = world.storage.getOption(Medals) ?? [];
    for (const [at, button] of levels.entries()) {
      button.dataset.medal = String(medals[at] ?? 0);
      button.ariaCurrent = String(at + 1 === level.number);
    }
    setText(name, world.scene.name);
    setText(stones, "●".repeat(level.stones - thrown) + "○".repeat(thrown));
    stones.ariaLabel = `${level.stones - thrown} stones left`;
    setText(advice, adviceFor(world));
    setText(next, level.number < LEVELS ? "Next level" : "Start again");
    next.hidden = phase !== "solved";
    stage.root.dataset.phase = isOutOfStones(world) ? "spoilt" : phase;
  });

  const bar = el("header", {}, el("div", {}, name, stones), el("nav", {}, ...levels));
  return [el("div", { className: "hud" }, bar, el("div", { className: "advice" }, advice, next))];
}

function isOutOfStones(world: World): boolean {
  const { length, columns } = world.list(Throws);
  if (length < world.resource(Level).stones || world.query(Burr).length === 0) return false;
  return world.tick > columns.tick[length - 1] + SETTLE_TICKS;
}

function adviceFor(world: World): string {
  const { hint, par } = world.resource(Level);
  const { phase, thrown } = world.resource(Round);
  if (phase === "spoilt") return "Oh no, the egg! Take that back.";
  if (phase === "playing") return isOutOfStones(world) ? "No stones left. Take one back." : hint;
  return thrown <= par ? "Perfect!" : `Solved! It can be done with ${par}.`;
}
