import { definePlugin } from "tickloom";
import { collision } from "tickloom/systems/collision";
import {
  bounceOnMushroom,
  clearAway,
  lightLantern,
  meetBeetle,
  reachGoal,
  takeCoin,
  touchHazard,
} from "./encounters.ts";
import { poseHero, rememberStart, returnHome, steerHero } from "./hero.ts";
import {
  Backdrop,
  Beetle,
  CoinTaken,
  Finished,
  Hero,
  Hurt,
  IsCoin,
  IsDown,
  IsFleeting,
  IsGoal,
  IsHazard,
  IsLantern,
  Jumped,
  LanternLit,
  Launched,
  Lift,
  Mushroom,
  Recovered,
  Run,
  Stomped,
} from "./parts.ts";
import { driftBackdrop, driveLifts, patrol } from "./scenery.ts";
import { countCoins, keepTime, showResult, showScore } from "./score.ts";

export const platformer = definePlugin({
  name: "platformer",
  requires: [collision],
  components: [
    Hero,
    IsDown,
    Beetle,
    Mushroom,
    Lift,
    Backdrop,
    IsCoin,
    IsHazard,
    IsLantern,
    IsGoal,
    IsFleeting,
  ],
  resources: [Run],
  events: [Jumped, CoinTaken, Stomped, Launched, LanternLit, Hurt, Recovered, Finished],
  watchers: [
    takeCoin,
    meetBeetle,
    bounceOnMushroom,
    touchHazard,
    lightLantern,
    reachGoal,
    returnHome,
    clearAway,
    showResult,
  ],
  setup: [rememberStart, countCoins, showScore, driftBackdrop],
  update: [keepTime, steerHero, patrol, driveLifts],
  late: [poseHero, driftBackdrop, showScore],
});
