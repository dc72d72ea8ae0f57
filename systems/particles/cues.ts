import {
  atan2,
  type EventType,
  type Fields,
  type Place,
  type Table,
  unknownName,
  type Watcher,
  type World,
  watch,
} from "tickloom";
import { type ParticleEffect, Particles } from "tickloom/components/particles";
import { cueMatches, readConditions } from "../sound/conditions.ts";
import { burst } from "./burst.ts";

type Cue = Extract<NonNullable<ParticleEffect["on"]>, { event: string }>;

/** The fields of an event that a cue reads, if the event has them. */
interface Said {
  readonly [field: string]: unknown;
  readonly x?: number;
  readonly y?: number;
  readonly angle?: number;
  readonly normalX?: number;
  readonly normalY?: number;
}

/** A watcher for each event that the scene's effects name under `"on"`. */
export function watchCues(world: World): Watcher[] {
  const effects = world.table(Particles);
  return effects.names.flatMap((name) =>
    cuesOf(effects.get(name)).flatMap((cue) => {
      // A save's scene may name an event that the game has since dropped.
      const event = world.scene.catalogue.events.get(cue.event);
      return event ? [watchCue(name, cue, event)] : [];
    }),
  );
}

/** Reports the cues of an effect that could never go off. `place` is its `"on"`. */
export function checkCues(world: World, effect: ParticleEffect, place: Place): void {
  const { events } = world.scene.catalogue;
  const rowOf = (table: Table, name: string) => world.table(table).has(name) || undefined;
  for (const [index, cue] of cuesOf(effect).entries()) {
    const at = Array.isArray(effect.on) ? place.at(index) : place;
    const event = events.get(cue.event);
    if (!event) at.report(unknownName("event", cue.event, events.keys()));
    else {
      readConditions(cue.when, event.fields, at.at("when"), { rowOf }, "burst");
      const problem = placeProblem(cue, event);
      if (problem) at.report(problem);
    }
  }
}

function placeProblem(cue: Cue, { name, fields }: EventType): string | undefined {
  const entities = fieldsOfKind(fields, "entity");
  if (cue.at !== undefined) {
    if (cue.entity !== undefined) return 'a burst is "at" a field or at an "entity", not both.';
    return entities.includes(cue.at) ? undefined : unknownName("entity field", cue.at, entities);
  }
  const isPlaced = hasNumbers(fields, "x", "y") || entities.length > 0;
  if (isPlaced || (cue.entity ?? cue.x ?? cue.y) !== undefined) return undefined;
  return `${name} does not say where it happened. Give it an entity field, or x and y, or write { "event": "${name}", "entity": "NAME" }.`;
}

function watchCue(name: string, cue: Cue, event: EventType): Watcher {
  const { fields } = event;
  const conditions = Object.entries(cue.when ?? {}).map(([key, wanted]) => [key, [wanted].flat()]);
  const filter = { when: Object.fromEntries(conditions) };
  const hasOwnPlace = (cue.at ?? cue.entity) === undefined && hasNumbers(fields, "x", "y");
  const field = hasOwnPlace ? undefined : (cue.at ?? fieldsOfKind(fields, "entity").at(0));
  const hasAngle = hasNumbers(fields, "angle");
  const hasNormal = hasNumbers(fields, "normalX", "normalY");

  function setOffParticles(world: World, said: Said): void {
    if (!cueMatches(filter, said)) return;
    const { x = 0, y = 0, angle = 0, normalX = 0, normalY = 0 } = said;
    const subject = field === undefined ? undefined : (said[field] as number);
    burst(world, name, {
      at: cue.entity === undefined ? subject : world.named(cue.entity),
      x: (cue.x ?? 0) + (hasOwnPlace ? x : 0),
      y: (cue.y ?? 0) + (hasOwnPlace ? y : 0),
      angle: hasAngle ? angle : hasNormal ? atan2(normalY, normalX) : 0,
    });
  }
  return watch(event, setOffParticles, { presentation: true, borrowed: true });
}

function cuesOf({ on = [] }: ParticleEffect): Cue[] {
  return [on].flat().map((cue) => (typeof cue === "string" ? { event: cue } : cue));
}

function hasNumbers(fields: Fields, ...names: string[]): boolean {
  const numbers = fieldsOfKind(fields, "number");
  return names.every((name) => numbers.includes(name));
}

function fieldsOfKind(fields: Fields, kind: "number" | "entity"): string[] {
  return Object.keys(fields).filter(
    (key) => fields[key].shape.kind === kind && fields[key].length === undefined,
  );
}
