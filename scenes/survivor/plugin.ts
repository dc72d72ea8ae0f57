import { definePlugin } from "tickloom";
import { collision } from "tickloom/systems/collision";
import { Bitten, biteHero, Slain } from "./damage.ts";
import { Fading, fade } from "./fading.ts";
import { passTime, runMenus, spreadDaylight } from "./flow.ts";
import { Hero, recover, walk } from "./hero.ts";
import { chase, Foe } from "./horde.ts";
import { Gathered, gatherLoot, Loot } from "./loot.ts";
import { IsScenery, pullBack, wrapScenery } from "./moor.ts";
import { Began, Fell, Night, SunRose } from "./night.ts";
import { Flight, fly, Orbit, orbit, Shot, strike } from "./shots.ts";
import { Chose, choose, LevelledUp, levelUp, Offer, Perk, Upgrade } from "./upgrades.ts";
import { sendWaves, surroundHero, Wave } from "./waves.ts";
import { Fired, fireWeapons, Ranks, Weapon, weaponsHaveRanks } from "./weapons.ts";

export const survivor = definePlugin({
  name: "survivor",
  requires: [collision],
  components: [
    Hero,
    Foe,
    Wave,
    Upgrade,
    Perk,
    Weapon,
    Shot,
    Flight,
    Orbit,
    Loot,
    Fading,
    IsScenery,
  ],
  resources: [Night, Offer],
  tables: [Ranks],
  events: [Began, Fired, Slain, Bitten, Gathered, LevelledUp, Chose, SunRose, Fell],
  migrations: [{ version: 2, migrate: (save) => save.removeField("Offer", "cursor") }],
  checks: [weaponsHaveRanks],
  watchers: [strike],
  setup: [pullBack, surroundHero],
  early: [runMenus, choose, passTime, pullBack],
  update: [walk, recover, sendWaves, chase, fly, orbit, fade, wrapScenery],
  late: [fireWeapons, spreadDaylight, biteHero, gatherLoot, levelUp],
});
