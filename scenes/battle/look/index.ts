import { definePlugin, type World } from "tickloom";
import { Camera, Rectangle, Sprite } from "tickloom/components/graphics";
import { Position, Rotation, Scale } from "tickloom/components/motion";
import { battle } from "tickloom/systems/battle";
import { effects } from "tickloom/systems/effects";
import { particles } from "tickloom/systems/particles";
import { cameraShake } from "tickloom/systems/shake";
import { tweens } from "tickloom/systems/tweens";
import { layField, showField } from "./field.ts";
import { dressCreatures, poseCreatures } from "./figures.ts";
import { migrations } from "./migrations.ts";
import * as parts from "./parts.ts";
import { script } from "./script.ts";
import { catchUp, keepChapters } from "./telling.ts";

/**
 * Tells a scene's first battle one event at a time. It holds the battle meanwhile and changes
 * nothing else in it. All that it shows is in the world, so it plays backward too.
 */
export const arenaLook = definePlugin({
  name: "arenaLook",
  requires: [battle, tweens, particles, effects, cameraShake],
  tables: [parts.Looks],
  components: [
    Position,
    Rotation,
    Scale,
    Rectangle,
    Sprite,
    parts.ShownCreature,
    parts.ShownSide,
    parts.LogLine,
    parts.Trap,
  ],
  resources: [Camera, parts.ShownField, parts.Telling],
  lists: [parts.Chapters],
  events: [...script.map(({ shown }) => shown), parts.HpChangeShown],
  watchers: script.flatMap(({ watchers }) => watchers),
  setup: [dressCreatures, layField],
  late: [keepChapters, catchUp, poseCreatures, showField],
  migrations,
});

/** For a battle that starts after its scene has loaded. */
export function setStage(world: World): void {
  for (const system of [dressCreatures, layField]) system.run(world);
}
