import type { World } from "tickloom";
import { Battle, Creature, Side } from "tickloom/components/battle";
import { type Child, el, type Stage } from "tickloom/io/browser";
import type { SecretKeeper } from "tickloom/io/secrets";
import { Move } from "tickloom/systems/battle";
import { answerStatusOf } from "tickloom/systems/secrets";
import { Telling } from "../../look/parts.ts";
import { trainerOf, verdictOf } from "../../look/wording.ts";
import { ClaimWin, isHoldingUp, PATIENCE_SECONDS, Rematch } from "../../versus/endings.ts";
import { isPresent, playerOf, SIDES, Versus } from "../../versus/seats.ts";
import { Choice } from "../../versus/turns.ts";
import { choicesOf, promptOf } from "../fight/choices.ts";
import { createLatestLines, type Log } from "../fight/log.ts";
import type { Part } from "../fight/plates.ts";
import { box, button, PRIMARY, redraw, whenChanged } from "../widgets.ts";
import { resignButton } from "./players.ts";
import { ownSide, standingBadge, standingOf } from "./standing.ts";
import "../fight/menu.css";

/** A reload, or a secret on its way, is over sooner. */
const NOTICEABLE_SECONDS = 2;

/** A few words in the middle of the menu, and perhaps a button. */
interface Message {
  readonly kind: "message";
  readonly title: string;
  readonly detail: string;
  readonly offer?: "chooseAgain" | "claim" | "resign" | "rematch";
}

type Page =
  | Message
  | { readonly kind: "telling" }
  | { readonly kind: "choosing"; readonly battle: number; readonly side: number };

const message = (title: string, detail: string, offer?: Message["offer"]): Message => ({
  kind: "message",
  title,
  detail,
  offer,
});

/** Under the field: what is being told, this player's choices, or whom the battle waits for. */
export function createMenu(stage: Stage, keeper: SecretKeeper, log: Log): Part {
  const element = el("section", { className: "menu", "aria-label": "Battle menu" });
  const told = createLatestLines(log);
  // Kept apart from the page, so that the other side's choosing never replaces a button under a finger.
  const rival = el("span");
  /** The choice that was made stands until another is. */
  let isChanging = false;

  function pageOf(battle: number): Page {
    const { world } = stage.engine;
    const side = ownSide(stage);
    const statuses = SIDES.map((each) => answerStatusOf(world, playerOf(each)));
    if (side === undefined || statuses[side] !== "committed") isChanging = false;
    if (!world.read(Telling).isOn) return resultOf(world, battle, side);
    if (statuses.every((status) => status === "unasked")) return { kind: "telling" };
    if (side === undefined) return watching(world, battle);
    const choice = Choice.safeParse(keeper.given).data;
    const status = statuses[side];
    if (status === "revealing" && !choice) {
      return message(
        "Your choice is lost",
        "It was made in another tab, and cannot be made again.",
        "resign",
      );
    }
    const holdUp = holdUpBy(world, battle, 1 - side);
    if (holdUp) return holdUp;
    if (isChanging || (status === "choosing" && !choice)) return { kind: "choosing", battle, side };
    const detail = choice
      ? choiceInWords(world, battle, side, choice)
      : `${trainerOf(world, battle, 1 - side)} is choosing who comes in.`;
    const mayChange = choice && statuses[1 - side] === "choosing";
    return message("Waiting for the other side…", detail, mayChange ? "chooseAgain" : undefined);
  }

  function offerOf(offer: Message["offer"]): Child {
    const chooseAgain = () => {
      isChanging = true;
    };
    if (offer === "chooseAgain") return button("Choose again", chooseAgain);
    if (offer === "claim")
      return button("Claim the win", () => stage.engine.send(ClaimWin), PRIMARY);
    if (offer === "rematch") return button("Rematch", () => stage.engine.send(Rematch), PRIMARY);
    return offer === "resign" && resignButton(stage);
  }

  function childrenOf(page: Page): Child[] {
    if (page.kind === "telling") return [told.element];
    if (page.kind === "message") {
      return [
        el("h2", { className: "tl-title" }, page.title),
        el("p", { className: "tl-muted" }, page.detail),
        box("tl-row", offerOf(page.offer)),
      ];
    }
    return [
      promptOf(stage, page.battle, page.side, rival),
      choicesOf(stage, page.battle, page.side, (command, slot) => {
        keeper.answer({ action: command === Move ? "move" : "switch", slot } satisfies Choice);
        isChanging = false;
      }),
    ];
  }

  const showPage = whenChanged((page: Page) => {
    element.dataset.page = page.kind;
    element.dataset.side = page.kind === "choosing" ? String(page.side) : "";
    redraw(element, ...childrenOf(page));
  });
  const showRival = whenChanged((isReady: boolean) =>
    redraw(rival, isReady && standingBadge("ready", "Rival ready")),
  );

  function update(battle: number): void {
    const page = pageOf(battle);
    showPage(page);
    showRival(
      page.kind === "choosing" && standingOf(stage.engine.world, 1 - page.side) === "ready",
    );
    told.update();
  }
  return { element, update };
}

function choiceInWords(
  world: World,
  battle: number,
  side: number,
  { action, slot }: Choice,
): string {
  const { team, active } = world.read(world.read(battle, Battle).sides[side], Side);
  if (action === "switch") return `You will send out ${world.get(team[slot], Creature).species}.`;
  const { species, moves, pp } = world.read(active, Creature);
  return `${species} will use ${pp[slot] > 0 ? moves[slot] : "its last resort"}.`;
}

function holdUpBy(world: World, battle: number, side: number): Message | undefined {
  const seconds = Math.floor(world.read(Versus).heldUpFor[side] / world.scene.tickRate);
  if (!isHoldingUp(world, side) || seconds < NOTICEABLE_SECONDS) return undefined;
  const title = `${trainerOf(world, battle, side)} ${isPresent(world, side) ? "is not answering" : "has left"}`;
  return seconds < PATIENCE_SECONDS
    ? message(title, `You can claim the win in ${PATIENCE_SECONDS - seconds} s.`)
    : message(title, "Wait for them to come back, or end the battle.", "claim");
}

function watching(world: World, battle: number): Message {
  const words = {
    away: "has left",
    choosing: "is choosing",
    ready: "is ready",
    idle: "is waiting",
  };
  const lines = SIDES.map(
    (side) => `${trainerOf(world, battle, side)} ${words[standingOf(world, side)]}.`,
  );
  return message("Choices are made in secret", lines.join(" "));
}

function resultOf(world: World, battle: number, side: number | undefined): Message {
  const { result, turn } = world.get(battle, Battle);
  const verdict = verdictOf(world, battle, result);
  const length = `It took ${turn} ${turn === 1 ? "turn" : "turns"}.`;
  if (side === undefined) return message(verdict, length);
  const title = result === ["first", "second"][side] ? "You win!" : verdict;
  const { wantsRematch } = world.read(Versus);
  const other = trainerOf(world, battle, 1 - side);
  if (wantsRematch[side]) return message(title, `Waiting for ${other} to agree to a rematch…`);
  if (!isPresent(world, 1 - side)) return message(title, `${other} has left.`, "rematch");
  return message(title, wantsRematch[1 - side] ? `${other} wants a rematch.` : length, "rematch");
}
