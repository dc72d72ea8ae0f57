import { definePlugin } from "tickloom";
import { Camera, Rectangle, Sprite } from "tickloom/components/graphics";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { maze } from "tickloom/systems/maze";
import { beatWings, dressMoths, spinCocoon, spreadWings } from "./dress-moths.ts";
import { dressWick, throbTreats } from "./dress-wick.ts";
import { effects, fadeAway } from "./effects.ts";
import { Chimed, Fleeting, IsGlow, IsHedge, Season, Wings } from "./parts.ts";
import { frameGarden, plantHedges, turnTunnels } from "./plant-garden.ts";

/** Draws a maze as a garden at night. The rules neither know of it nor depend on it. */
export const gardenLook = definePlugin({
  name: "gardenLook",
  requires: [maze],
  components: [Position, Rotation, Scale, Rectangle, Sprite, IsHedge, IsGlow, Wings, Fleeting],
  resources: [Camera, Season],
  events: [Chimed],
  setup: [frameGarden, plantHedges, turnTunnels, dressWick, dressMoths, spreadWings],
  late: [dressWick, dressMoths, beatWings, throbTreats, fadeAway],
  watchers: [...effects, spinCocoon],
});
