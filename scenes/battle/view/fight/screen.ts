import { el, menu, type Stage } from "tickloom/io/browser";
import { box, button } from "../widgets.ts";
import { battleInArena } from "./bare.ts";
import type { Log } from "./log.ts";
import { createFieldBadges, createPlate, type Part } from "./plates.ts";
import "./fight.css";

interface Panes {
  readonly menu: Part;
  readonly log: Log;
  /** Under the log, and the name of its tab. */
  readonly aside: Part & { readonly name: string; onShow?(): void };
  /** At the end of the row of tabs. */
  readonly exit?: HTMLElement;
}

/** The field with its plates, and three panes. It shows whenever the arena has a battle. */
export function createScreen(
  stage: Stage,
  { menu: choices, log, aside, exit }: Panes,
): HTMLElement {
  const plates = [createPlate(stage, 0), createPlate(stage, 1), createFieldBadges(stage)];
  // On a small screen the panes take turns in one place.
  const tabs = Object.entries({ menu: "Battle", log: "Log", aside: aside.name }).map(
    ([pane, name]) => button(name, () => showPane(pane), { value: pane }),
  );
  aside.element.classList.add("aside");
  const screen = box(
    "oddlings fight",
    box("field", ...plates.map(({ element }) => element)),
    el("nav", { className: "bar" }, ...tabs, exit),
    choices.element,
    log.element,
    aside.element,
  );

  function showPane(pane: string): void {
    screen.dataset.pane = pane;
    for (const tab of tabs) tab.ariaPressed = String(tab.value === pane);
    log.scrollToEnd();
    aside.onShow?.();
  }

  showPane("menu");
  screen.hidden = true;
  stage.onFrame(() => {
    const battle = battleInArena(stage.engine.world);
    const isArriving = screen.hidden && battle !== 0;
    screen.hidden = battle === 0;
    if (battle === 0) return;
    for (const part of [log, ...plates, choices, aside]) part.update(battle);
    if (isArriving) showPane("menu");
  });
  const onBack = () => {
    showPane("menu");
    choices.element.querySelector<HTMLElement>("button:enabled")?.focus();
  };
  return menu(stage, screen, { onBack, startIn: choices.element });
}
