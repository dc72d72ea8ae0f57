import { Battle, Creature, Moves, Side, Species } from "tickloom/components/battle";
import { type Child, el, type Stage } from "tickloom/io/browser";
import { effectivenessOf, Move, Switch } from "tickloom/systems/battle";
import { trainerOf } from "../../look/wording.ts";
import { box, figuresOf, meter, portrait, shortened, tinted, typeChips } from "../widgets.ts";
import { healthColour, statusName } from "./plates.ts";
import "./choices.css";

export type Choose = (command: typeof Move, slot: number) => void;

/** Moves are on the keys 1 to 4, and the team on 5 to 0. */
const MOVE_KEYS = "1234";
const TEAM_KEYS = "567890";

/** The question above a side's choices, with a `remark` at the end of its line. */
export function promptOf(stage: Stage, battle: number, side: number, remark: Child): HTMLElement {
  const { world } = stage.engine;
  const { sides, replacing } = world.read(battle, Battle);
  const { species } = world.get(world.get(sides[side], Side).active, Creature);
  const name = el("b", { className: "name" }, trainerOf(world, battle, side));
  const question = replacing ? "who comes in?" : `what will ${species} do?`;
  return box("line prompt", el("h2", {}, name, `, ${question}`), remark);
}

/** A side's moves and its team. None shows what has been chosen. */
export function choicesOf(stage: Stage, battle: number, side: number, choose: Choose): HTMLElement {
  const { world } = stage.engine;
  const { sides, replacing } = world.read(battle, Battle);
  const { team, active } = world.read(sides[side], Side);
  const foe = world.get(world.get(sides[1 - side], Side).active, Creature).species ?? "";
  const { moves, pp } = world.read(active, Creature);
  const moveRows = world.table(Moves);

  function moveTile(move: string, slot: number, left?: number): HTMLElement {
    const { type, description, pp: full } = moveRows.get(move);
    return el(
      "button",
      {
        className: "tile move",
        style: tinted(stage, type),
        title: description,
        disabled: left === 0,
        onclick: () => choose(Move, slot),
        ...hotkey(MOVE_KEYS[slot]),
      },
      box(
        "line",
        keyCap(MOVE_KEYS[slot]),
        el("b", {}, move),
        left !== undefined && shortened(`${left}/${full} PP`, `${left} PP`),
      ),
      box(
        "line",
        typeChips(stage, [type]),
        shortened(figuresOf(stage, move), figuresOf(stage, move, 4)),
        verdictOn(effectivenessOf(world, move, foe)),
      ),
      el("small", { className: "about" }, description),
    );
  }

  function memberTile(member: number, slot: number): HTMLElement {
    const { species, hp, maxHp, status } = world.get(member, Creature);
    const { types } = world.table(Species).get(species ?? "");
    const state = hp === 0 ? "fainted" : status === "none" ? "" : statusName(status);
    const about = [species, types.join(" and "), `${hp}/${maxHp} HP`, state]
      .filter(Boolean)
      .join(", ");
    const style = `${tinted(stage, types[0])}; --health: ${healthColour(hp / maxHp)}`;
    return el(
      "button",
      {
        className: "tile member",
        style,
        title: about,
        "aria-label": `Send out ${about}`,
        disabled: hp === 0 || member === active,
        onclick: () => choose(Switch, slot),
        ...hotkey(TEAM_KEYS[slot]),
      },
      keyCap(TEAM_KEYS[slot]),
      portrait(stage, species),
      el("b", {}, species),
      replacing && typeChips(stage, types),
      meter(hp / maxHp),
      state && el("small", { className: "state" }, state),
    );
  }

  const lastResort = moveRows.names.filter((name) => moveRows.get(name).lastResort);
  const tiles = pp.some((left) => left > 0)
    ? moves.map((move, slot) => move !== null && moveTile(move, slot, pp[slot]))
    : lastResort.map((move) => moveTile(move, 0));
  const bench = box(
    "bench",
    ...team.map((member, slot) => member !== 0 && memberTile(member, slot)),
  );
  return replacing
    ? box("choices replacing", bench)
    : box("choices", box("moves", ...tiles), bench);
}

/** The menu presses the button whose shortcut is typed. */
export function hotkey(key: string) {
  return { "data-key": key, "aria-keyshortcuts": key };
}

function keyCap(key: string): HTMLElement {
  return el("span", { className: "tl-key", "aria-hidden": true }, key);
}

function verdictOn(effectiveness: number | null): HTMLElement | false {
  if (effectiveness === null) return false;
  const className = `edge ${effectiveness > 1 ? "strong" : effectiveness < 1 ? "weak" : ""}`;
  const amount = effectiveness === 0.25 ? "¼" : effectiveness === 0.5 ? "½" : effectiveness;
  return el("b", { className }, effectiveness === 0 ? shortened("no effect", "×0") : `×${amount}`);
}
