import type { World } from "tickloom";
import { Battle, Creature, Side, Species } from "tickloom/components/battle";
import { el, type Stage } from "tickloom/io/browser";
import { shownBattle } from "../../look/parts.ts";
import { trainerOf, verdictOf } from "../../look/wording.ts";
import { box, meter, redraw, typeChips, whenChanged } from "../widgets.ts";
import { healthColour, statusName } from "./plates.ts";
import "./bare.css";

type Standing = ReturnType<typeof standingOf>;
type Member = Standing["teams"][number]["members"][number];

/** A recording may be of a scene with the rules alone, such as the one that a sweep runs. */
export function hasArena({ scene }: World): boolean {
  return scene.data.tables?.Looks !== undefined;
}

/** The battle that the arena shows, or 0. */
export function battleInArena(world: World): number {
  return hasArena(world) ? shownBattle(world) : 0;
}

/** Both teams as they stand, for a battle that has no arena to be told in. */
export function createBareScreen(stage: Stage): HTMLElement {
  const element = el("section", { className: "oddlings bare", hidden: true });

  const row = ({ species, types, hp, maxHp, status, isOut }: Member) =>
    el(
      "li",
      {
        className: hp === 0 ? "down" : isOut ? "out" : "",
        style: `--health: ${healthColour(hp / maxHp)}`,
      },
      el("b", {}, species),
      typeChips(stage, types),
      el("small", {}, hp > 0 && status !== "none" && `${statusName(status)} · `, `${hp}/${maxHp}`),
      meter(hp / maxHp),
    );
  const show = whenChanged(({ heading, teams }: Standing) =>
    redraw(
      element,
      el("h2", { className: "tl-title" }, heading),
      ...teams.map(({ trainer, members }) =>
        box("team", el("h3", {}, trainer), el("ul", {}, ...members.map(row))),
      ),
      el("p", { className: "tl-muted" }, "This battle was played without the arena."),
    ),
  );

  stage.onFrame(() => {
    const { world } = stage.engine;
    element.hidden = hasArena(world) || shownBattle(world) === 0;
    if (!element.hidden) show(standingOf(world, shownBattle(world)));
  });
  return element;
}

function standingOf(world: World, battle: number) {
  const { sides, turn, result } = world.read(battle, Battle);
  const teams = sides.map((id, side) => {
    const { team, active } = world.read(id, Side);
    const members = team
      .filter((member) => member !== 0)
      .map((member) => {
        const { species, hp, maxHp, status } = world.read(member, Creature);
        const { types } = world.table(Species).get(species ?? "");
        return { species, types, hp, maxHp, status, isOut: member === active };
      });
    return { trainer: trainerOf(world, battle, side), members };
  });
  const heading =
    result === "undecided" ? `Turn ${Math.max(1, turn)}` : verdictOf(world, battle, result);
  return { heading, teams };
}
