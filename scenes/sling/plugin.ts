import { definePlugin } from "tickloom";
import { nineSlice } from "tickloom/systems/nine-slice";
import { physics } from "tickloom/systems/physics";
import { Band, Guide, showAim, showRopes, sizeBlocks } from "./look.ts";
import { Cracked, crackEggs, Knocked, knock, Sank, Splashed, sink } from "./mishaps.ts";
import { Burr, Egg, Stone } from "./pieces.ts";
import { beginRound, GoTo, judge, Level, Round, Solved } from "./round.ts";
import { Aim, aimByKeys, aimByPointer, Sling, Thrown, Throws } from "./throwing.ts";

/** Nothing here knows of rewinding: the view does that, with the page's timeline. */
export const sling = definePlugin({
  name: "sling",
  requires: [physics, nineSlice],
  components: [Burr, Egg, Stone, Guide, Band],
  resources: [Level, Round, Sling],
  lists: [Throws],
  events: [Thrown, Knocked, Splashed, Sank, Cracked, Solved],
  commands: [Aim, GoTo],
  watchers: [crackEggs, knock],
  setup: [beginRound, sizeBlocks, showAim, showRopes],
  update: [aimByKeys, aimByPointer],
  late: [sink, judge, showAim, showRopes],
});
