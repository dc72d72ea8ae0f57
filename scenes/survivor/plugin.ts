import { definePlugin } from "tickloom";
import { collision } from "tickloom/systems/collision";
import { effects } from "tickloom/systems/effects";
import { layers } from "tickloom/systems/layers";
import { lights } from "tickloom/systems/lights";
import { particles } from "tickloom/systems/particles";
import { cameraShake } from "tickloom/systems/shake";
import { trails } from "tickloom/systems/trails";
import { Bitten, biteHero, Hit, Slain } from "./damage.ts";
import { burnOut, flinch, showBlast, wince } from "./effects.ts";
import { passTime, runMenus, spreadDaylight } from "./flow.ts";
import { Hero, recover, walk } from "./hero.ts";
import { chase, Foe } from "./horde.ts";
import { shine } from "./lantern.ts";
import { Gathered, gatherLoot, Loot } from "./loot.ts";
import { migrations } from "./migrations.ts";
import { IsScenery, pullBack, strewScenery, wrapScenery } from "./moor.ts";
import { Began, Fell, Night, SunRose } from "./night.ts";
import { expire, Flight, fly, Lifetime, Orbit, orbit, Shot, Spent, strike } from "./shots.ts";
import { Chose, choose, LevelledUp, levelUp, Offer, Perk, Upgrade } from "./upgrades.ts";
import { sendWaves, surroundHero, Wave } from "./waves.ts";
import { Blasted, Fired, fireWeapons, Ranks, Weapon, weaponsHaveRanks } from "./weapons.ts";

export const survivor = definePlugin({
  name: "survivor",
  requires: [collision, effects, layers, lights, particles, cameraShake, trails],
  components: [
    Hero,
    Foe,
    Wave,
    Upgrade,
    Perk,
    Weapon,
    Shot,
    Flight,
    Lifetime,
    Orbit,
    Loot,
    IsScenery,
  ],
  resources: [Night, Offer],
  tables: [Ranks],
  events: [
    Began,
    Fired,
    Blasted,
    Spent,
    Hit,
    Slain,
    Bitten,
    Gathered,
    LevelledUp,
    Chose,
    SunRose,
    Fell,
  ],
  migrations,
  checks: [weaponsHaveRanks],
  watchers: [strike, flinch, wince, burnOut, showBlast],
  setup: [pullBack, strewScenery, surroundHero],
  early: [runMenus, choose, passTime, pullBack],
  update: [walk, recover, sendWaves, chase, fly, orbit, expire, wrapScenery],
  late: [fireWeapons, spreadDaylight, biteHero, gatherLoot, levelUp],
  present: [shine],
});
