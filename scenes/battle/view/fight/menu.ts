import { Battle, Creature, Side } from "tickloom/components/battle";
import { type Child, el, type Stage } from "tickloom/io/browser";
import { sidesToChoose } from "tickloom/systems/battle";
import { Telling } from "../../look/parts.ts";
import { trainerOf, verdictOf } from "../../look/wording.ts";
import { box, button, PRIMARY, redraw, shortened, whenChanged } from "../widgets.ts";
import { choicesOf, hotkey, promptOf } from "./choices.ts";
import { createLatestLines, type Log } from "./log.ts";
import type { Part } from "./plates.ts";
import type { Playback } from "./playback.ts";
import "./menu.css";

interface Exit {
  readonly label: string;
  run(): void;
}

export interface Exits {
  readonly again: Exit;
  readonly leave?: Exit;
}

/** What the menu is showing. */
interface Page {
  readonly kind: "telling" | "handOver" | "choosing" | "result";
  readonly battle: number;
  readonly side?: number;
  /** Anything else that calls for a redraw. */
  readonly about?: unknown;
}

/** Under the field: what is being told, the choices of whoever is next, or the result. */
export function createMenu(stage: Stage, playback: Playback, log: Log, exits: Exits): Part {
  const element = el("section", { className: "menu", "aria-label": "Battle menu" });
  const told = createLatestLines(log);
  /** Of two people, the one who has said that the other is not looking. */
  let seated: number | undefined;
  /** A choice takes effect in the next tick. */
  let sentAt: number | undefined;
  let resets = 0;
  stage.onReset(() => {
    seated = sentAt = undefined;
    resets++;
  });

  function pageOf(battle: number): Page {
    const { world, timeScale, paused } = stage.engine;
    const { result, sides, replacing, hold } = world.read(battle, Battle);
    const tellingPage: Page = { kind: "telling", battle, about: paused };
    if (playback.mode !== "plain" || timeScale < 0) return tellingPage;
    if (result !== "undecided" && !world.resource(Telling).isOn)
      return { kind: "result", battle, about: resets };
    const waiting = sidesToChoose(world, battle);
    // A choice made before all is told would lie before the tick that "Choose" jumps to.
    if (waiting.length === 0 || hold > 0) {
      seated = undefined;
      return tellingPage;
    }
    const isShared = sides.every((side) => world.get(side, Side).control === "human");
    const isSecret = isShared && (!replacing || bothFainted(battle));
    const kind = isSecret && seated === undefined ? "handOver" : "choosing";
    return {
      kind,
      battle,
      side: seated ?? waiting[0],
      about: [resets, playback.present, waiting, playback.isInPast],
    };
  }

  function bothFainted(battle: number): boolean {
    const { world } = stage.engine;
    const { sides } = world.read(battle, Battle);
    return sides.every((side) => world.get(world.get(side, Side).active, Creature).hp === 0);
  }

  function handOver({ battle, side = 0 }: Page): Child[] {
    const { world } = stage.engine;
    const name = (which: number) =>
      el("span", { className: "name" }, trainerOf(world, battle, which));
    const hasChosen = sidesToChoose(world, battle).length === 1;
    const seat = (which: number) => () => {
      seated = which;
    };
    return [
      el("h2", { className: "tl-title" }, name(side), " chooses next"),
      el(
        "p",
        { className: "tl-muted" },
        name(1 - side),
        hasChosen ? " has chosen, and looks away now." : " looks away.",
      ),
      box(
        "tl-row",
        button("Show my choices", seat(side), PRIMARY),
        hasChosen &&
          el(
            "button",
            {
              className: "tl-button",
              onclick: seat(1 - side),
              "aria-label": `${trainerOf(world, battle, 1 - side)}: choose again`,
            },
            name(1 - side),
            ": choose again",
          ),
      ),
    ];
  }

  function choosing({ battle, side = 0 }: Page): Child[] {
    return [
      promptOf(
        stage,
        battle,
        side,
        playback.isInPast &&
          shortened("A new choice replaces all that came after.", "Replaces the rest"),
      ),
      choicesOf(stage, battle, side, (command, slot) => {
        playback.playAnew();
        stage.engine.send(command, { battle, side, slot });
        seated = undefined;
        sentAt = stage.engine.tick;
      }),
    ];
  }

  function result({ battle }: Page): Child[] {
    const { world } = stage.engine;
    const { result, turn } = world.get(battle, Battle);
    const watchAgain = () => {
      stage.timeline.seek(stage.timeline.start);
      playback.replay();
    };
    return [
      el("h2", { className: "tl-title" }, verdictOf(world, battle, result)),
      el("p", { className: "tl-muted" }, `It took ${turn} ${turn === 1 ? "turn" : "turns"}.`),
      box(
        "tl-row",
        button("Rewind it all", () => playback.playBackward(), PRIMARY),
        button("Watch again", watchAgain),
        button(exits.again.label, exits.again.run),
      ),
    ];
  }

  function telling(): Child[] {
    const play = stage.engine.paused && button("Play", () => playback.replay());
    const skip = button("Skip", () => playback.skip(), hotkey("S"));
    return [told.element, box("pace", play, skip)];
  }

  const showPage = whenChanged((page: Page) => {
    element.dataset.page = page.kind;
    element.dataset.side = String(page.side);
    redraw(element, ...{ telling, handOver, choosing, result }[page.kind](page));
  });

  function update(battle: number): void {
    if (sentAt === stage.engine.tick) return;
    showPage(pageOf(battle));
    told.update();
  }
  return { element, update };
}
