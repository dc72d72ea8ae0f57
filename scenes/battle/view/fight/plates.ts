import type { World } from "tickloom";
import { Battle, Creature, Side, Species, STATS, type Status } from "tickloom/components/battle";
import { el, type Stage, setText } from "tickloom/io/browser";
import { ShownCreature, ShownField, ShownSide } from "../../look/parts.ts";
import { STATUS_INKS, TERRAIN_INKS } from "../../look/style.ts";
import { trainerOf } from "../../look/wording.ts";
import { box, meter, SHORT_STATS, typeChips, whenChanged } from "../widgets.ts";
import "./plates.css";

/** A piece of the battle screen. */
export interface Part {
  readonly element: HTMLElement;
  update(battle: number): void;
}

type Badge = readonly [label: string, colour: string];

const WEATHER_COLOURS = { sun: "#ffb454", rain: "#6fb0f5", sand: "#d9b070", snow: "#cfeaf7" };

export function statusName(status: keyof typeof Status): string {
  return status === "badPoison" ? "bad poison" : status;
}

export function healthColour(share: number): string {
  return `var(--tl-${share > 0.5 ? "good" : share > 0.2 ? "accent" : "bad"})`;
}

/** A side's trainer, team and creature, as far as the battle has been told. */
export function createPlate(stage: Stage, side: number): Part {
  const [trainer, name, hp, team, types] = [
    el("small"),
    el("b"),
    el("output"),
    box("pips"),
    el("span"),
  ];
  const bar = meter(1);
  const badges = box("chips");
  const creature = box("creature", box("line", name, types, hp), bar);
  const element = el(
    "section",
    { className: "plate", "data-side": side },
    box("card", box("line", trainer, team), creature),
    badges,
  );
  const showBadges = whenChanged((list: Badge[]) => badges.replaceChildren(...list.map(chipOf)));
  const showTeam = whenChanged((states: string[]) => {
    team.replaceChildren(...states.map((className) => el("i", { className })));
    team.role = "img";
    team.ariaLabel = `${states.filter((state) => state !== "down").length} of ${states.length} left`;
  });
  const showSpecies = whenChanged((species: string) => {
    setText(name, species);
    types.replaceChildren(typeChips(stage, stage.engine.world.table(Species).get(species).types));
  });

  function update(battle: number): void {
    const { world } = stage.engine;
    const id = world.read(battle, Battle).sides[side];
    const own = world.read(id, Side);
    const { active } = world.get(id, ShownSide);
    const stateOf = (member: number) =>
      world.get(member, ShownCreature).hp === 0 ? "down" : member === active ? "out" : "fit";
    setText(trainer, trainerOf(world, battle, side));
    showTeam(own.team.filter((member) => member !== 0).map(stateOf));
    creature.hidden = active === 0;
    showBadges(active === 0 ? [] : badgesOf(world, active));
    if (active === 0) return;
    const { species, maxHp } = world.get(active, Creature);
    const shown = world.get(active, ShownCreature).bar;
    if (species !== null) showSpecies(species);
    setText(hp, `${Math.round(shown)}/${maxHp}`);
    bar.style.setProperty("--share", String(shown / maxHp));
    bar.style.setProperty("--fill", healthColour(shown / maxHp));
  }
  return { element, update };
}

/** The turn, and each effect on the field with the turns that it has left. */
export function createFieldBadges(stage: Stage): Part {
  const element = box("chips conditions");
  const show = whenChanged((list: Badge[]) => element.replaceChildren(...list.map(chipOf)));
  function update(id: number): void {
    const { world } = stage.engine;
    const battle = world.get(id, Battle);
    const { weather, terrain, reversed } = world.resource(ShownField);
    const lasting = (name: string, turns: number | false) => (turns ? `${name} · ${turns}` : name);
    const list: Badge[] = [[`Turn ${Math.max(1, battle.turn)}`, "#eceef8"]];
    if (weather !== "none") {
      list.push([
        lasting(weather, weather === battle.weather && battle.weatherTurns),
        WEATHER_COLOURS[weather],
      ]);
    }
    if (terrain !== "none") {
      list.push([
        lasting(terrain, terrain === battle.terrain && battle.terrainTurns),
        TERRAIN_INKS[terrain].tint,
      ]);
    }
    if (reversed) list.push([lasting("slower first", battle.roomTurns), "#f58fd0"]);
    show(list);
  }
  return { element, update };
}

function badgesOf(world: World, creature: number): Badge[] {
  const { hp, status, confused, stages } = world.read(creature, ShownCreature);
  const list: Badge[] = [];
  if (hp === 0) return list;
  if (status !== "none") list.push([statusName(status), STATUS_INKS[status].tint]);
  if (confused) list.push(["confusion", STATUS_INKS.confusion.tint]);
  for (const [stat, by] of stages.entries()) {
    const name = SHORT_STATS[STATS[stat]];
    if (by > 0) list.push([`${name} +${by}`, "var(--tl-accent)"]);
    if (by < 0) list.push([`${name} −${-by}`, "#7fb0ff"]);
  }
  return list;
}

function chipOf([label, colour]: Badge): HTMLElement {
  return el("span", { className: "chip", style: `--type: ${colour}` }, label);
}
