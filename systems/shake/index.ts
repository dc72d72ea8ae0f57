import { defineCheck, definePlugin, unknownName, type Watcher, type World } from "tickloom";
import { ShakeCues, type ShakeOptions, Shakes } from "tickloom/components/shake";
import { checkCues, watchCues } from "../cues/cues.ts";

const OPTIONS = ["strength", "seconds", "frequency", "roll", "viewport"];

/** Shakes the picture. `Camera` stays as it is, so no rule can tell. */
export function shake(world: World, options: ShakeOptions = {}): void {
  for (const [name, value] of Object.entries(options)) {
    if (!OPTIONS.includes(name)) throw new Error(`shake: ${unknownName("option", name, OPTIONS)}`);
    if (value === undefined || (Number.isFinite(value) && value >= 0)) continue;
    const written = typeof value === "number" ? value : JSON.stringify(value);
    throw new Error(`shake: "${name}": expected a number of at least 0, not ${written}.`);
  }
  const { strength = 8, seconds = 0.4, frequency = 14, roll = 0, viewport } = options;
  world.part(Shakes).add(seconds, { strength, seconds, frequency, roll, viewport });
}

function watchShakeCues(world: World): Watcher[] {
  return watchCues(world, world.table(ShakeCues), (world, name) => {
    const { on: _, ...options } = world.table(ShakeCues).get(name);
    shake(world, options);
  });
}

const shakesCanBeCued = defineCheck(ShakeCues, (world, places) => {
  const shakes = world.table(ShakeCues);
  for (const name of shakes.names) {
    checkCues(world, shakes.get(name).on, places.row(ShakeCues, name), "nothing");
  }
});

/** Camera shake, set off by `shake` or by the events that a scene lists under `"shakes"`. */
export const cameraShake = definePlugin({
  name: "shake",
  tables: [ShakeCues],
  stateParts: [Shakes],
  sceneWatchers: watchShakeCues,
  checks: [shakesCanBeCued],
});
