// One battle in both simulators, with the same choices. Within a turn every random draw on both sides
// gives the same number, so their states must be equal after each.
import type { Battle as Reference, Side as ReferenceSide } from "@pkmn/sim";
import { Engine, Random, type World } from "tickloom";
import { Battle, Creature, HAZARDS, Side, STATS } from "tickloom/components/battle";
import { Move, randomTrainer, Switch, startBattle } from "tickloom/systems/battle";
import { content, emptyArena } from "./battle-arena.ts";
import { type Mirror, randomChoice, STAT_IDS } from "./battle-mirror.ts";

const THEIR_NAMES: Readonly<Record<string, string>> = {
  none: "",
  ...{ burn: "brn", poison: "psn", badPoison: "tox", paralysis: "par", sleep: "slp" },
  ...{ freeze: "frz", sun: "sunnyday", rain: "raindance", sand: "sandstorm", snow: "snowscape" },
  ...{ charge: "electricterrain", meadow: "grassyterrain", mist: "mistyterrain" },
  ...{ aura: "psychicterrain", shards: "stealthrock", caltrops: "spikes", barbs: "toxicspikes" },
  web: "stickyweb",
};

export interface Lockstep {
  /** How many times the states were found equal. */
  readonly steps: number;
  readonly difference?: string;
}

export function playInLockstep(mirror: Mirror, seed: number): Lockstep {
  const random = new Random(seed);
  const size = random.integer(1, 6);
  const trainers = [0, 1].map(() => randomTrainer(content, random, { size }));
  const engine = new Engine(emptyArena);
  const reference = mirror.open(seed);
  let luck = 0;
  engine.world.random.float = () => luck;
  reference.prng.rng.next = () => Math.floor(luck * 0x1_0000_0000);
  // The reference sorts a turn several times, so it settles a tie of speed by more than one draw.
  let tied = false;
  const tossUp = engine.world.random.integer.bind(engine.world.random);
  engine.world.random.integer = (low, high) => {
    tied ||= low === 0 && high === 1;
    return tossUp(low, high);
  };

  mirror.begin(reference, trainers);
  engine.edit((world) => {
    const [first, second] = trainers.map((trainer) => ({ trainer, control: "human" as const }));
    startBattle(world, [first, second]);
  });
  for (let steps = 0, logged = 0; ; steps++) {
    engine.step(Infinity);
    if (tied) return { steps };
    const ours = JSON.stringify(ourState(engine.world));
    const theirs = JSON.stringify(theirState(reference));
    if (ours !== theirs) {
      const log = reference.log.slice(logged).join("\n");
      return { steps, difference: `seed ${seed}\nours   ${ours}\ntheirs ${theirs}\n${log}` };
    }
    if (reference.ended) return { steps: steps + 1 };
    logged = reference.log.length;
    luck = random.float();
    const choices = reference.sides.map((side) => randomChoice(side, random));
    for (const side of reference.sides) send(engine, side, choices[side.n]);
    reference.makeChoices(...choices);
  }
}

function send(engine: Engine, side: ReferenceSide, choice: string): void {
  const [action, number] = choice.split(" ");
  const index = Number(number) - 1;
  if (action === "move") engine.send(Move, { side: side.n, slot: index });
  if (action !== "switch") return;
  engine.send(Switch, { side: side.n, slot: Number(side.pokemon[index].name.at(-1)) });
}

function ourState(world: World): object {
  const battle = world.read(world.only(Battle), Battle);
  const sides = battle.sides.map((id) => world.read(id, Side));
  const teams = sides.map(({ team }) => team.filter(Boolean).map((id) => world.read(id, Creature)));
  if (battle.result !== "undecided") return teams.map((team) => team.some(({ hp }) => hp > 0));
  return {
    turn: battle.turn,
    field: [THEIR_NAMES[battle.weather], THEIR_NAMES[battle.terrain], battle.roomTurns],
    hazards: sides.map(({ hazards }) => hazards),
    teams: teams.map((team) =>
      team.map(({ hp, status, stages, pp, moves, confusionTurns }) => {
        if (hp === 0) return 0;
        const known = pp.filter((_, slot) => moves[slot]);
        return [hp, THEIR_NAMES[status], confusionTurns, stages.join(" "), known.join(" ")];
      }),
    ),
  };
}

function theirState({ ended, sides, field, turn }: Reference): object {
  if (ended) return sides.map(({ pokemon }) => pokemon.some(({ hp }) => hp > 0));
  const layers = ({ sideConditions }: ReferenceSide) =>
    HAZARDS.map((name) => sideConditions[THEIR_NAMES[name]]).map((it) =>
      it ? (it.layers ?? 1) : 0,
    );
  return {
    turn,
    field: [field.weather, field.terrain, field.pseudoWeather.trickroom?.duration ?? 0],
    hazards: sides.map(layers),
    teams: sides.map(({ pokemon }) =>
      pokemon
        .toSorted((a, b) => (a.name < b.name ? -1 : 1))
        .map(({ hp, status, boosts, moveSlots, volatiles }) => {
          if (hp === 0) return 0;
          const stages = STATS.map((stat) => boosts[STAT_IDS[stat] as keyof typeof boosts]);
          const pp = moveSlots.map((slot) => slot.pp);
          return [hp, status, volatiles.confusion?.time ?? 0, stages.join(" "), pp.join(" ")];
        }),
    ),
  };
}
