import { definePlugin } from "tickloom";
import { Camera, Rectangle, Sprite } from "tickloom/components/graphics";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { effects } from "tickloom/systems/effects";
import { lights } from "tickloom/systems/lights";
import { maze } from "tickloom/systems/maze";
import { particles } from "tickloom/systems/particles";
import { cameraShake } from "tickloom/systems/shake";
import { beatWings, dressMoths, spinCocoon, spreadWings } from "./dress-moths.ts";
import { dressWick } from "./dress-wick.ts";
import { chime, showMeal, showPrize, snuffWick } from "./effects.ts";
import { lightGarden } from "./light-garden.ts";
import { migrations } from "./migrations.ts";
import { Chimed, IsHedge, Season, Wings } from "./parts.ts";
import { frameGarden, plantHedges, turnTunnels } from "./plant-garden.ts";

/** Draws a maze as a garden at night. The rules neither know of it nor depend on it. */
export const gardenLook = definePlugin({
  name: "gardenLook",
  requires: [maze, effects, lights, particles, cameraShake],
  components: [Position, Rotation, Scale, Rectangle, Sprite, IsHedge, Wings],
  resources: [Camera, Season],
  events: [Chimed],
  setup: [frameGarden, plantHedges, turnTunnels, dressWick, dressMoths, spreadWings],
  late: [dressWick, dressMoths, beatWings],
  present: [lightGarden],
  watchers: [chime, showMeal, showPrize, snuffWick, spinCocoon],
  migrations,
});
