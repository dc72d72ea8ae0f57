import {
  defineCheck,
  definePlugin,
  type Table,
  unknownName,
  type Watcher,
  type World,
  watch,
} from "tickloom";
import { ShakeCues, type ShakeOptions, Shakes } from "tickloom/components/shake";
import { cueMatches, readConditions } from "../sound/conditions.ts";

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

function watchCues(world: World): Watcher[] {
  const cues = world.table(ShakeCues);
  return cues.names.flatMap((name) => {
    // A save's scene may name an event that the game has since dropped.
    const event = world.scene.catalogue.events.get(name);
    if (!event) return [];
    const { when = {}, ...options } = cues.get(name);
    const conditions = Object.entries(when).map(([key, wanted]) => [key, [wanted].flat()]);
    const filter = { when: Object.fromEntries(conditions) };
    function shakeOnCue(world: World, values: Readonly<Record<string, unknown>>): void {
      if (cueMatches(filter, values)) shake(world, options);
    }
    return watch(event, shakeOnCue, { presentation: true });
  });
}

const cuesNameEvents = defineCheck(ShakeCues, (world, places) => {
  const { events } = world.scene.catalogue;
  const rowOf = (table: Table, name: string) => world.table(table).has(name) || undefined;
  const cues = world.table(ShakeCues);
  for (const name of cues.names) {
    const place = places.row(ShakeCues, name);
    const event = events.get(name);
    if (!event) place.reportKey(unknownName("event", name, events.keys()));
    else readConditions(cues.get(name).when, event.fields, place.at("when"), { rowOf }, "shake");
  }
});

/** Camera shake, set off by `shake` or by the events that a scene lists under `"shakes"`. */
export const cameraShake = definePlugin({
  name: "shake",
  tables: [ShakeCues],
  stateParts: [Shakes],
  sceneWatchers: watchCues,
  checks: [cuesNameEvents],
});
