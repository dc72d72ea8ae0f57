import { definePlugin } from "tickloom";
import { collision } from "tickloom/systems/collision";
import { effects } from "tickloom/systems/effects";
import { layers } from "tickloom/systems/layers";
import { particles } from "tickloom/systems/particles";
import { cameraShake } from "tickloom/systems/shake";
import { transitions } from "tickloom/systems/transitions";
import {
  bounceOnMushroom,
  lightLantern,
  meetBeetle,
  reachGoal,
  takeCoin,
  touchHazard,
} from "./encounters.ts";
import { poseHero, rememberStart, returnHome, steerHero } from "./hero.ts";
import { migrations } from "./migrations.ts";
import {
  Beetle,
  CoinTaken,
  Finished,
  Hero,
  Hurt,
  IsCoin,
  IsDown,
  IsGoal,
  IsHazard,
  IsLantern,
  Jumped,
  Landed,
  LanternLit,
  Launched,
  Lift,
  Mushroom,
  Recovered,
  Run,
  Stomped,
} from "./parts.ts";
import { driveLifts, patrol } from "./scenery.ts";
import { countCoins, keepTime, showResult, showScore } from "./score.ts";

export const platformer = definePlugin({
  name: "platformer",
  requires: [collision, layers, particles, effects, cameraShake, transitions],
  components: [Hero, IsDown, Beetle, Mushroom, Lift, IsCoin, IsHazard, IsLantern, IsGoal],
  resources: [Run],
  events: [Jumped, Landed, CoinTaken, Stomped, Launched, LanternLit, Hurt, Recovered, Finished],
  watchers: [
    takeCoin,
    meetBeetle,
    bounceOnMushroom,
    touchHazard,
    lightLantern,
    reachGoal,
    returnHome,
    showResult,
  ],
  setup: [rememberStart, countCoins, showScore],
  update: [keepTime, steerHero, patrol, driveLifts],
  late: [poseHero, showScore],
  migrations,
});
