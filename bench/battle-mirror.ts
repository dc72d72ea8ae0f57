// Our content in the terms of the public simulators that check it. Species are ours throughout. A
// move keeps the reference's own code for its effects, and takes only our type and numbers.
import { Battle, Dex, type ID, type ModData, type PokemonSet, type Side } from "@pkmn/sim";
import type { Random, RowOf, World } from "tickloom";
import { Moves, Species, type Trainer } from "tickloom/components/battle";
import { RANDOM_SWITCH_CHANCE } from "../systems/battle/random-player.ts";

/** From "ours=theirs" pairs. */
function twins(pairs: string): Readonly<Record<string, string>> {
  return Object.fromEntries(pairs.split(",").map((pair) => pair.trim().split("=")));
}

export const TYPES = twins(`Plain=Normal, Fire=Fire, Water=Water, Spark=Electric, Leaf=Grass,
  Frost=Ice, Brawn=Fighting, Venom=Poison, Earth=Ground, Wind=Flying, Mind=Psychic, Insect=Bug,
  Stone=Rock, Spirit=Ghost, Dragon=Dragon, Shadow=Dark, Metal=Steel, Charm=Fairy`);

export const STAT_IDS = twins(`attack=atk, defence=def, specialAttack=spa, specialDefence=spd,
  speed=spe, accuracy=accuracy, evasion=evasion`);

const ABILITIES = twins(`Stare Down=intimidate, Daybreak=drought, Cloudburst=drizzle,
  Spilt Sand=sandstream, First Flake=snowwarning, Green Wake=grassysurge, Hush=mistysurge,
  Wide Orbit=psychicsurge, Hot Wax=flamebody, Live Wire=static, Bitter Skin=poisonpoint,
  Needles=roughskin, Last Laugh=aftermath, Settle=stamina, Temper=defiant, Trophy=moxie,
  Updraught=speedboost, Top Up=raindish, Refreeze=regenerator, Darning=naturalcure`);

const MOVES = twins(`Bowl Over=bodyslam, Dart In=quickattack, All In=doubleedge,
  Pitter-Patter=tailslap, Unravel=superfang, Clean Sweep=rapidspin, Brace=protect,
  Catch Breath=recover, Shake Off=refresh, Whet=swordsdance, Flicker=doubleteam,
  Cinder Jet=flamethrower, Branding Iron=firepunch, Both Ends=overheat, Singe=willowisp,
  High Noon=sunnyday, Spring Tide=hydropump, Undertow=waterfall, Skim=aquajet, Boil Over=lavaplume,
  Downpour=raindance, Arc Flash=thunderbolt, Short Circuit=wildcharge, Pins and Needles=thunderwave,
  Live Ground=electricterrain, Taproot=gigadrain, Thorn Edge=leafblade, Pip Volley=bulletseed,
  Trip Vine=grassknot, Run Wild=grassyterrain, Rime Ray=icebeam, Whiteout=blizzard,
  Hailstone=iceshard, Cold Front=snowscape, Haymaker=closecombat, One-Two=doublekick,
  Hip Throw=seismictoss, Second Wind=drainpunch, Square Up=bulkup, Bile Burst=sludgebomb,
  Fester=venoshock, Blight=toxic, Scatter Barbs=toxicspikes, Fault Line=precipiceblades,
  Sinkhole=earthpower, Kick Dust=sandattack, Caltrops=spikes, Nosedive=bravebird,
  Crosswind=airslash, Brainwave=psychic, Lullaby=hypnosis, Clear Head=calmmind,
  Backward Hour=trickroom, Open Mind=psychicterrain, Mandible=xscissor, Drone=bugbuzz,
  Silk Snare=stickyweb, Scree=rockslide, Flint Point=stoneedge, Strew Shards=stealthrock,
  Dust Bowl=sandstorm, Cold Spot=shadowball, Bewilder=confuseray, Wyrmfire=dragonpulse,
  Talon Rake=dragonclaw, Wind Up=dragondance, Waylay=crunch, Dread=darkpulse, Deadweight=heavyslam,
  Rivet=ironhead, Glint=flashcannon, Starfall=moonblast, Tumble=playrough,
  Morning Veil=mistyterrain, Desperation=struggle`);

export function speciesTwin({ types, stats, weight }: RowOf<typeof Species>) {
  const baseStats = Object.entries(stats).map(([stat, base]) => [STAT_IDS[stat] ?? stat, base]);
  return {
    types: types.map((type) => TYPES[type]),
    baseStats: Object.fromEntries(baseStats),
    weightkg: weight,
  };
}

/** Battles in `@pkmn/sim`, with the content of a world. */
export class Mirror {
  readonly #format;

  constructor(private readonly world: World) {
    const species = world.table(Species);
    const moves = world.table(Moves);
    const speciesData = species.names.map((name, index) => [
      name.toLowerCase(),
      { ...speciesTwin(species.get(name)), name, num: 9000 + index, gender: "N", abilities: {} },
    ]);
    const moveData = moves.names.flatMap((name) => {
      const { type, power, accuracy, pp } = moves.get(name);
      if (type === null) return [];
      const numbers = { basePower: power, accuracy: accuracy ?? true, pp, noPPBoosts: true };
      return [[MOVES[name], { inherit: true, type: TYPES[type], ...numbers }]];
    });
    Dex.mod("mirror", {
      Scripts: { inherit: "gen9" },
      Species: Object.fromEntries(speciesData),
      Moves: Object.fromEntries(moveData),
    } as ModData);
    // No rules: no clauses, no team preview, and no debugging output to slow it down.
    this.#format = new Dex.Format({ name: "Mirror", mod: "mirror", effectType: "Format" });
  }

  /** Nothing has happened in it yet, so that its luck can still be replaced. */
  open(seed: number): Battle {
    const options = { format: this.#format, formatid: "" as ID, strictChoices: true };
    return new Battle({ ...options, seed: `1,2,${seed >>> 16},${seed & 0xffff}` });
  }

  begin(battle: Battle, [first, second]: readonly Trainer[]): Battle {
    battle.setPlayer("p1", { name: "first", team: this.#setsOf(first) });
    battle.setPlayer("p2", { name: "second", team: this.#setsOf(second) });
    return battle;
  }

  /** A whole battle, with both sides played as our `random` control plays. */
  play(trainers: readonly Trainer[], random: Random): Battle {
    const battle = this.begin(this.open(random.integer(0, 0xffff_ffff)), trainers);
    while (!battle.ended) {
      battle.makeChoices(randomChoice(battle.p1, random), randomChoice(battle.p2, random));
    }
    return battle;
  }

  /** A creature's nickname is its slot in our team, since the reference reorders its own. */
  #setsOf({ team }: Trainer): PokemonSet[] {
    const sets = team.map(({ species, moves }, slot) => ({
      name: `slot${slot}`,
      species,
      ability: ABILITIES[this.world.table(Species).get(species).ability ?? ""],
      moves: moves.map((move) => MOVES[move]),
      level: 50,
    }));
    return sets as PokemonSet[];
  }
}

/** Empty for a side that has nothing to choose. */
export function randomChoice(side: Side, random: Random): string {
  if (side.requestState === "") return "";
  const reserves = side.pokemon.filter(({ isActive, hp }) => !isActive && hp > 0);
  const wantsOut = side.requestState === "switch" || random.chance(RANDOM_SWITCH_CHANCE);
  if (wantsOut && reserves.length > 0) return `switch ${random.pick(reserves).position + 1}`;
  const slots = side.active[0].moveSlots.flatMap(({ pp }, slot) => (pp > 0 ? [slot] : []));
  return `move ${slots.length > 0 ? random.pick(slots) + 1 : 1}`;
}
