import { Human, Match } from "tickloom/components/football";
import { el, menu, onPress, type Stage, setText } from "tickloom/io/browser";
import { kitOf } from "../look/style.ts";
import { button, playAgain } from "./buttons.ts";
import type { InstantReplay } from "./replay.ts";
import { rankClubs, type Standings } from "./standings.ts";
import { totalsOf } from "./totals.ts";

const HELP = [
  ["WASD or arrows", "stick", "Stick", "Run, and aim a pass or a shot"],
  ["J or X", "A", "Pass", "Pass. In defence, switch player"],
  ["K or C", "B", "Shoot", "Shoot. In defence, hold to chase the ball"],
];
/** The columns of `HELP`, before the meaning. */
const DEVICES = ["tl-no-touch", "tl-no-touch", "tl-touch-only"];
/** Not the south button, which a player may still be pressing when a goal's replay starts. */
const SKIP = ["Enter", "NumpadEnter", "GamepadStart"];

/** What appears over the pitch: before the kick-off, at a goal and at full time. */
export function createCards(
  stage: Stage,
  replay: InstantReplay,
  standings: Standings | undefined,
): HTMLElement[] {
  const help = createHelp(stage);
  stage.onFrame(() => {
    const { tick, paused, world } = stage.engine;
    help.hidden = !(paused && tick === 0 && world.query(Human).length > 0);
  });
  return [menu(stage, help), createBanner(stage, replay), createFullTime(stage, standings)];
}

export function createBanner(stage: Stage, replay: InstantReplay): HTMLElement {
  const caption = el("b", { className: "caption" });
  const skip = button("Skip", () => replay.finish());
  const banner = el("div", { className: "banner", role: "status" }, caption, skip);
  stage.onFrame(() => {
    banner.hidden = !replay.caption;
    setText(caption, replay.caption ?? "");
  });
  onPress(stage, SKIP, () => replay.finish());
  return banner;
}

function createHelp(stage: Stage): HTMLElement {
  const rows = HELP.flatMap((row) => [
    ...DEVICES.map((device, at) => el("kbd", { className: `tl-key ${device}` }, row[at])),
    el("span", {}, row[DEVICES.length]),
  ]);
  const kickOff = button("Kick off", () => {
    stage.engine.paused = false;
  });
  kickOff.classList.add("tl-primary");
  kickOff.append(el("span", { className: "tl-no-touch" }, "(Enter)"));
  return card(
    el("h2", { className: "tl-title" }, "You steer the player in the yellow ring"),
    el("div", { className: "help" }, ...rows),
    el(
      "p",
      { className: "tl-muted" },
      "You attack to the right. Run at the ball, and he tackles by himself.",
    ),
    kickOff,
  );
}

/** It gives way to the league's table, and stays closed until the next full time. */
function createFullTime(stage: Stage, standings: Standings | undefined): HTMLElement {
  let isClosed = false;
  const result = el("h2", { className: "tl-title" });
  const again = button("Play again", () => playAgain(stage));
  again.classList.add("tl-primary");
  const close = button("Close", () => {
    isClosed = true;
  });
  const table =
    standings &&
    button("Final table", () => {
      standings.isOn = true;
    });
  const fullTime = card(result, el("div", { className: "tl-row" }, again, table, close));

  stage.onFrame(() => {
    const isOver = stage.engine.status === "stopped";
    isClosed &&= isOver;
    fullTime.hidden = !isOver || isClosed || standings?.isOn === true;
    if (!fullTime.hidden) setText(result, resultOf(stage));
  });
  return menu(stage, fullTime, { onBack: () => close.click() });
}

export function card(...children: HTMLElement[]): HTMLElement {
  return el("div", { className: "tl-panel tl-stack tl-centre card", hidden: true }, ...children);
}

export function resultOf({ engine: { world } }: Stage): string {
  const matches = world.query(Match);
  if (matches.length > 1) return `${rankClubs(world)[0].name} win the league`;
  const { goals } = totalsOf(world, matches[0]);
  const [west, east] = goals;
  if (west === east) return `A draw, ${goals.join(" – ")}`;
  const winner = kitOf(world, matches[0], west > east ? "west" : "east");
  return `${winner.name} win ${Math.max(...goals)} – ${Math.min(...goals)}`;
}
