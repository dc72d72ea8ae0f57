import { Autopilot, Hero, Level, Maze } from "tickloom/components/maze";
import { type Child, el, menu, type Stage, setText } from "tickloom/io/browser";
import { BestScore, type Outcome, Start } from "tickloom/systems/maze";
import { Wings } from "../look/parts.ts";
import { ICONS, icon } from "./icon.ts";

const MOTHS = [
  ["hawk", "Hawk", "hunts you down"],
  ["moon", "Moon", "cuts you off"],
  ["emperor", "Emperor", "goes its own way"],
  ["plume", "Plume", "loses its nerve"],
] as const;

/** What appears over the garden: the title, a level's name, and the two endings. */
export function createCards(stage: Stage): HTMLElement[] {
  const hasTitle = stage.engine.world.resource(Level).showsTitle;
  return [
    ...(hasTitle ? [createTitle(stage)] : []),
    createBanner(stage),
    createEnding(stage, hasTitle),
  ];
}

function createTitle(stage: Stage): HTMLElement {
  const { world } = stage.engine;
  const entry = (picture: HTMLElement, name: string, text: string) =>
    el("li", {}, picture, el("span", {}, el("b", {}, name), text));
  const title = card(
    el("h1", {}, icon(ICONS.wick), "Wick"),
    el("p", { className: "tl-muted" }, "Gather all that glows before the ghost moths put you out."),
    el(
      "ul",
      {},
      ...MOTHS.map(([kind, name, habit]) =>
        entry(icon(ICONS[kind], world.read(world.named(kind), Wings).colour), name, habit),
      ),
      entry(icon(ICONS.oil), "Lamp oil", "lets you hunt them"),
      entry(icon(ICONS.fruit), "Lantern fruit", "gives a life"),
    ),
    button("Play", () => start(stage), true),
    el("p", { className: "tl-muted hint" }, "Steer with the arrows, WASD, a swipe or a gamepad"),
  );
  stage.onFrame(() => {
    title.hidden = !stage.engine.world.resource(Level).showsTitle;
  });
  // No menu, which would keep the arrows: the rules start the game at the first turn, or on "start".
  return title;
}

function createBanner(stage: Stage): HTMLElement {
  const banner = el("div", { className: "banner", role: "status", hidden: true });
  stage.onFrame(() => {
    const { world } = stage.engine;
    const { state, heldTicks } = world.resource(Maze);
    const isOpening = state === "Running" && world.read(world.only(Hero), Hero).safeTicks === 0;
    banner.hidden =
      heldTicks === 0 || world.resource(Level).showsTitle || !(isOpening || state === "Win");
    setText(banner, state === "Win" ? "All gathered!" : world.scene.name);
  });
  return banner;
}

function createEnding(stage: Stage, hasTitle: boolean): HTMLElement {
  const heading = el("h2");
  const score = el("b", { className: "final" });
  const note = el("p", { className: "tl-muted" });
  function again(): void {
    const isWatched = stage.engine.world.query(Autopilot).length > 0;
    if (isWatched) return void stage.open(stage.scene.with({ seed: (stage.scene.seed + 1) >>> 0 }));
    stage.restart();
    start(stage);
  }
  const toTitle = () => stage.restart();
  const buttons = [button("Play again", again, true), hasTitle && button("Title", toTitle)];
  const ending = card(
    icon(ICONS.wick),
    heading,
    score,
    note,
    el("div", { className: "tl-row" }, ...buttons),
  );
  ending.classList.add("ending");

  stage.onFrame(() => {
    const { status, outcome, storage } = stage.engine;
    ending.hidden = status !== "stopped" || !outcome;
    if (ending.hidden) return;
    const result = outcome as Outcome;
    const best = storage.getOption(BestScore) ?? 0;
    ending.dataset.state = result.state;
    setText(heading, result.state === "Win" ? "You lasted until dawn" : "Snuffed out");
    setText(score, result.score.toLocaleString("en"));
    const isBest = result.score > 0 && result.score >= best;
    const record = isBest ? "Your best score" : `Best ${best.toLocaleString("en")}`;
    setText(note, `${stage.engine.world.scene.name} · ${record}`);
  });
  return menu(stage, ending, { onBack: hasTitle ? toTitle : undefined });
}

function start({ engine }: Stage): void {
  engine.send(Start);
  engine.paused = false;
}

function card(...children: Child[]): HTMLElement {
  return el("div", { className: "tl-panel tl-stack tl-centre card", hidden: true }, ...children);
}

function button(label: string, onclick: () => void, isPrimary = false): HTMLElement {
  return el(
    "button",
    { className: isPrimary ? "tl-button tl-primary" : "tl-button", onclick },
    label,
  );
}
