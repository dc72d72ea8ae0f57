import { Human, Match } from "tickloom/components/football";
import { el, type Stage, setText } from "tickloom/io/browser";
import { isTyping, worksWidget } from "tickloom/io/input";
import { kitOf } from "../look/style.ts";
import { button } from "./buttons.ts";
import type { InstantReplay } from "./replay.ts";
import { rankClubs } from "./standings.ts";
import { totalsOf } from "./totals.ts";

const HELP = [
  ["WASD or arrows", "stick", "Run, and aim a pass or a shot"],
  ["J or X", "A", "Pass. In defence, switch player"],
  ["K or C", "B", "Shoot. In defence, hold to chase the ball"],
];
const GAMEPAD_START = 9;

/** What appears over the pitch: before the kick-off, at a goal and at full time. */
export function createCards(stage: Stage, replay: InstantReplay): HTMLElement[] {
  const help = createHelp(stage);
  const caption = el("b", { className: "caption" });
  const skip = button("Skip", () => replay.finish());
  const banner = el("div", { className: "banner", role: "status" }, caption, skip);
  const result = el("h2", { className: "tl-title" });
  const again = () => void stage.open(stage.scene.with({ seed: stage.scene.seed + 1 }));
  const fullTime = card(result, button("Play again", again));

  stage.onFrame(() => {
    const { tick, paused, status, world } = stage.engine;
    help.hidden = !(paused && tick === 0 && world.query(Human).length > 0);
    banner.hidden = !replay.caption;
    setText(caption, replay.caption ?? "");
    fullTime.hidden = status !== "stopped";
    if (!fullTime.hidden) setText(result, resultOf(stage));
  });
  onConfirm(stage, () => {
    if (!help.hidden) stage.engine.paused = false;
    else if (!fullTime.hidden) again();
    else replay.finish();
  });
  return [help, banner, fullTime];
}

function createHelp(stage: Stage): HTMLElement {
  const key = (name: string) => el("kbd", { className: "tl-key" }, name);
  const rows = HELP.flatMap(([keys, pad, action]) => [key(keys), key(pad), el("span", {}, action)]);
  const kickOff = button("Kick off (Enter)", () => {
    stage.engine.paused = false;
  });
  kickOff.classList.add("tl-primary");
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

function card(...children: HTMLElement[]): HTMLElement {
  return el("div", { className: "tl-panel tl-stack tl-centre", hidden: true }, ...children);
}

function resultOf({ engine: { world } }: Stage): string {
  const matches = world.query(Match);
  if (matches.length > 1) return `${rankClubs(world)[0].name} win the league`;
  const { goals } = totalsOf(world, matches[0]);
  const [west, east] = goals;
  if (west === east) return `A draw, ${goals.join(" – ")}`;
  const winner = kitOf(world, matches[0], west > east ? "west" : "east");
  return `${winner.name} win ${Math.max(...goals)} – ${Math.min(...goals)}`;
}

/** Enter, or a gamepad's Start. No tick runs while a card is up, so the scene's input cannot serve. */
function onConfirm(stage: Stage, confirm: () => void): void {
  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.repeat && !isTyping(event) && !worksWidget(event))
      confirm();
  };
  window.addEventListener("keydown", onKey, { signal: stage.signal });
  let wasDown = false;
  stage.onFrame(() => {
    const isDown = (navigator.getGamepads?.() ?? []).some(
      (pad) => pad?.buttons[GAMEPAD_START]?.pressed,
    );
    if (isDown && !wasDown) confirm();
    wasDown = isDown;
  });
}
