import { el, menu, type Stage } from "tickloom/io/browser";
import { shownBattle, Telling } from "../../look/parts.ts";
import { confirmingButton } from "../presses.ts";
import { box, button } from "../widgets.ts";
import { createHistory } from "./history.ts";
import { Log } from "./log.ts";
import { createMenu, type Exits } from "./menu.ts";
import { createFieldBadges, createPlate } from "./plates.ts";
import { Playback } from "./playback.ts";
import "./fight.css";

/** On a small screen these take turns in one place. */
const TABS = ["Battle", "Log", "Turns"];

/** The battle screen. It shows whenever the world has a battle. */
export function createFight(stage: Stage, exits: Exits): HTMLElement {
  const playback = new Playback(stage);
  const log = new Log(stage);
  const plates = [createPlate(stage, 0), createPlate(stage, 1), createFieldBadges(stage)];
  const choices = createMenu(stage, playback, log, exits);
  const history = createHistory(stage, playback);
  const tabs = TABS.map((name) => button(name, () => showTab(name)));
  const screen = box(
    "oddlings fight",
    box("field", ...plates.map(({ element }) => element)),
    el("nav", { className: "bar" }, ...tabs, leaveButton(stage, exits)),
    choices.element,
    log.element,
    history.element,
  );

  function showTab(name: string): void {
    screen.dataset.tab = name;
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === name);
    log.scrollToEnd();
    history.scrollToPresent();
  }

  showTab(TABS[0]);
  screen.hidden = true;
  stage.onFrame(() => {
    const battle = shownBattle(stage.engine.world);
    const isArriving = screen.hidden && battle !== 0;
    screen.hidden = battle === 0;
    playback.update();
    if (battle === 0) return;
    for (const part of [log, ...plates, choices, history]) part.update(battle);
    if (isArriving) showTab(TABS[0]);
  });
  const onBack = () => {
    showTab(TABS[0]);
    choices.element.querySelector<HTMLElement>("button:enabled")?.focus();
  };
  return menu(stage, screen, { onBack, startIn: choices.element });
}

/** Leaving a battle under way takes a second press, since its history goes with it. */
function leaveButton(stage: Stage, { leave, again }: Exits): HTMLElement {
  const { label, run } = leave ?? again;
  const isNeeded = () => leave !== undefined && stage.engine.world.resource(Telling).isOn;
  const element = confirmingButton(label, run, { question: "Really leave", isNeeded });
  element.classList.add("leave");
  return element;
}
