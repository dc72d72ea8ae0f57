import type { Stage } from "tickloom/io/browser";
import { Telling } from "../../look/parts.ts";
import { confirmingButton } from "../presses.ts";
import { createBareScreen, hasArena } from "./bare.ts";
import { createHistory } from "./history.ts";
import { Log } from "./log.ts";
import { createMenu, type Exits } from "./menu.ts";
import { Playback } from "./playback.ts";
import { createScreen } from "./screen.ts";

/** The screens of a battle on one machine, which can be skipped through and rewound. */
export function createFight(stage: Stage, exits: Exits): HTMLElement[] {
  const playback = new Playback(stage);
  const log = new Log(stage);
  stage.onFrame(() => {
    if (hasArena(stage.engine.world)) playback.update();
  });
  const screen = createScreen(stage, {
    menu: createMenu(stage, playback, log, exits),
    log,
    aside: createHistory(stage, playback),
    exit: leaveButton(stage, exits),
  });
  return [screen, createBareScreen(stage)];
}

/** Leaving a battle under way takes a second press, since its history goes with it. */
function leaveButton(stage: Stage, { leave, again }: Exits): HTMLElement {
  const { label, run } = leave ?? again;
  const isNeeded = () => leave !== undefined && stage.engine.world.resource(Telling).isOn;
  const element = confirmingButton(label, run, { question: "Really leave", isNeeded });
  element.classList.add("leave");
  return element;
}
