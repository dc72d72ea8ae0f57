import type { World } from "tickloom";
import * as on from "tickloom/components/battle";
import { Battle, Creature, HAZARDS, Hazard, Moves, STATS, Stat } from "tickloom/components/battle";
import { burst } from "tickloom/systems/particles";
import { floatChange, impact, inkOf, rise, volley } from "./flourishes.ts";
import { type Pose, ShownCreature, ShownField, ShownSide, Telling } from "./parts.ts";
import { STATUS_INKS } from "./style.ts";
import { type Beat, beat, say, sayOf, sayOfSide } from "./telling.ts";
import * as words from "./wording.ts";

/** How each of the battle's events is told, and for how many seconds. */
export const script: readonly Beat[] = [
  beat(
    on.StageReached,
    ({ stage, replacing }) => (stage === "WaitingForActions" && !replacing ? 0.25 : 0),
    (world, { turn }) => say(world, "turn", `Turn ${turn}`),
  ),

  beat(on.SwitchedIn, 0.9, (world, { battle, creature, hp }) => {
    const { side, species } = world.get(creature, Creature);
    sayOfSide(world, side, `${words.trainerOf(world, battle, side)} sends out ${species}!`);
    world.set(sideEntity(world, battle, side), ShownSide, { active: creature });
    world.set(creature, ShownCreature, {
      hp,
      bar: hp,
      confused: false,
      stages: STATS.map(() => 0),
    });
    strike(world, creature, "enter");
  }),
  beat(on.SwitchedOut, 0.7, (world, { creature }) => {
    sayOf(world, creature, "steps back.");
    strike(world, creature, "leave");
  }),
  beat(on.Fainted, 1.2, (world, { creature }) => {
    sayOf(world, creature, "faints!");
    strike(world, creature, "faint");
  }),
  beat(on.AbilityFired, 0.9, (world, { creature, ability }) => {
    sayOf(world, creature, `calls on ${ability}!`);
    rise(world, sideOf(world, creature), { mark: "star", tint: "#ffe9a8" });
  }),

  beat(on.MoveUsed, 0.8, (world, { creature, move }) => {
    sayOf(world, creature, `uses ${move}!`);
    if (move === null) return;
    const { contact, target } = world.table(Moves).get(move);
    strike(world, creature, contact ? "lunge" : "cast");
    if (target !== "foe") rise(world, sideOf(world, creature), inkOf(world, move));
    else if (!contact) volley(world, sideOf(world, creature), inkOf(world, move));
  }),
  beat(on.MovePrevented, 1, (world, { creature, status }) => {
    sayOf(world, creature, words.PREVENTED[status]);
    strike(world, creature, "shiver");
    rise(world, sideOf(world, creature), STATUS_INKS[status]);
  }),
  beat(on.Missed, 0.9, (world, { battle, creature }) => {
    const foe = foeOf(world, battle, creature);
    sayOf(world, foe, "dodges!");
    strike(world, foe, "dodge");
  }),
  beat(on.MoveFailed, 1, (world, { battle, creature, reason }) => {
    const foe = foeOf(world, battle, creature);
    if (reason === "protected") sayOf(world, foe, "blocks it!");
    else if (reason === "immune") sayOf(world, foe, "is immune.");
    else if (reason === "terrain") sayOf(world, foe, "is shielded by the aura.");
    else
      say(
        world,
        "field",
        reason === "noTarget" ? "There is nobody to hit." : "Nothing comes of it.",
      );
  }),
  beat(
    on.Hit,
    ({ critical, effectiveness }) => (critical || effectiveness !== 1 ? 1.3 : 0.85),
    (world, hit) => {
      const { creature, hp, amount } = hit;
      const force = Math.min(2, Math.max(0.5, hit.effectiveness) * (hit.critical ? 1.5 : 1));
      sayOf(world, creature, words.blowOf(hit));
      showHp(world, creature, hp, -amount);
      strike(world, creature, "reel");
      impact(world, sideOf(world, creature), inkOf(world, hit.move), force);
    },
  ),
  beat(on.Hurt, 0.9, (world, { creature, hp, amount, cause }) => {
    sayOf(world, creature, `loses ${amount} HP${words.CAUSED[cause] ?? ""}.`);
    showHp(world, creature, hp, -amount);
    strike(world, creature, "shiver");
  }),
  beat(on.Healed, 0.9, (world, { creature, hp, amount, cause }) => {
    sayOf(world, creature, `regains ${amount} HP${words.CAUSED[cause] ?? ""}.`);
    showHp(world, creature, hp, amount);
    rise(world, sideOf(world, creature), { mark: "cross", tint: "#8ff0b0" });
  }),
  beat(on.ProtectionRaised, 0.8, (world, { creature }) => {
    sayOf(world, creature, "is on its guard.");
    world.set(creature, ShownCreature, { shielded: true });
  }),

  beat(on.StatusInflicted, 1, (world, { creature, status }) => {
    sayOf(world, creature, words.INFLICTED[status]);
    world.set(creature, ShownCreature, status === "confusion" ? { confused: true } : { status });
    strike(world, creature, "shiver");
    rise(world, sideOf(world, creature), STATUS_INKS[status]);
  }),
  beat(on.StatusCured, 0.9, (world, { creature, status }) => {
    sayOf(world, creature, words.CURED[status]);
    world.set(
      creature,
      ShownCreature,
      status === "confusion" ? { confused: false } : { status: "none" },
    );
    rise(world, sideOf(world, creature), STATUS_INKS.none);
  }),
  beat(on.StatChanged, 0.9, (world, changed) => {
    const { creature, stat, stage, fell } = changed;
    sayOf(world, creature, words.changeOf(changed));
    world.columns(ShownCreature).stages[creature * STATS.length + Stat[stat]] = stage;
    const tint = fell ? "#7fb0ff" : "#ffb454";
    rise(world, sideOf(world, creature), { mark: "chevron", tint }, fell ? -1 : 1);
  }),

  beat(on.WeatherChanged, 1, (world, { weather }) => {
    say(world, "field", words.WEATHER_LINES[weather]);
    world.resource(ShownField).weather = weather;
  }),
  beat(on.TerrainChanged, 1, (world, { terrain }) => {
    say(world, "field", words.TERRAIN_LINES[terrain]);
    world.resource(ShownField).terrain = terrain;
  }),
  beat(on.RoomChanged, 1.2, (world, { reversed }) => {
    say(
      world,
      "field",
      reversed ? "The hour turns: the slower goes first!" : "The faster goes first again.",
    );
    world.resource(ShownField).reversed = reversed;
  }),
  beat(on.HazardChanged, 1, (world, { battle, side, hazard, layers }) => {
    const place = `${words.trainerOf(world, battle, side)}’s side`;
    say(
      world,
      "field",
      `${words.HAZARD_NAMES[hazard]} ${layers > 0 ? "cover" : "are gone from"} ${place}.`,
    );
    const at = sideEntity(world, battle, side) * HAZARDS.length + Hazard[hazard];
    world.columns(ShownSide).hazards[at] = layers;
  }),

  beat(on.BattleFinished, 3, (world, { battle, result }) => {
    say(world, "field", words.verdictOf(world, battle, result));
    world.resource(Telling).isOn = false;
    // From here on there is nothing to animate, so history ends where the battle does.
    world.set(battle, Battle, { waits: true });
    if (result === "draw") return;
    const winner = sideEntity(world, battle, Number(result === "second"));
    const { active } = world.get(winner, ShownSide);
    if (world.get(active, ShownCreature).hp > 0) strike(world, active, "cheer");
    burst(world, "confetti", { y: 180 });
  }),
];

function sideOf(world: World, creature: number): number {
  return world.get(creature, Creature).side;
}

function sideEntity(world: World, battle: number, side: number): number {
  return world.read(battle, Battle).sides[side];
}

function foeOf(world: World, battle: number, creature: number): number {
  return world.get(sideEntity(world, battle, 1 - sideOf(world, creature)), ShownSide).active;
}

/** An ability may answer its creature's leaving or fainting, which brings nobody back on stage. */
function strike(world: World, creature: number, pose: keyof typeof Pose): void {
  const shown = world.get(creature, ShownCreature);
  if (pose !== "enter" && ["away", "leave", "faint"].includes(shown.pose)) return;
  shown.pose = pose;
  shown.posed = 0;
}

function showHp(world: World, creature: number, hp: number, change: number): void {
  world.set(creature, ShownCreature, { hp });
  floatChange(world, sideOf(world, creature), change);
}
