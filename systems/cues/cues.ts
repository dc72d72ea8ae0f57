// Reads the `"on"` of a table's rows, for each plugin whose effects an event can set off.
import {
  atan2,
  type EventType,
  type Place,
  type Table,
  unknownName,
  type Watcher,
  type World,
  watch,
} from "tickloom";
import type { Cue, On } from "../../components/cues/written.ts";
import { cueMatches, readConditions } from "./conditions.ts";

/** An event's values. They are borrowed, so they must not be kept. */
export type Said = Readonly<Record<string, unknown>>;

/** Where an event sets an effect off. */
export interface Spot {
  /** The entity that it happened to, or 0. */
  readonly subject: number;
  /** The entity from whose position `x` and `y` are measured. Without one, they are in the world. */
  readonly at?: number;
  readonly x: number;
  readonly y: number;
  /** Radians: the way that the event points. */
  readonly angle: number;
}

/** What an event must tell, for an effect to show. */
export type Need = "entity" | "place" | "nothing";

interface CuedRows {
  readonly names: readonly string[];
  get(name: string): { readonly on?: On };
}

type SetOff = (world: World, row: string, spot: Spot, said: Said) => void;

/** A watcher for each event that the rows name under `"on"`. */
export function watchCues(world: World, rows: CuedRows, setOff: SetOff): Watcher[] {
  return rows.names.flatMap((row) =>
    cuesOf(rows.get(row).on).flatMap((cue) => {
      // A save's scene may name an event that the game has since dropped.
      const event = world.scene.catalogue.events.get(cue.event);
      if (!event) return [];
      const wanted = Object.entries(cue.when ?? {}).map(([key, values]) => [key, [values].flat()]);
      const filter = { when: Object.fromEntries(wanted) };
      const spotOf = spotFinder(cue, event);
      function setOffEffect(world: World, said: Said): void {
        if (cueMatches(filter, said)) setOff(world, row, spotOf(world, said), said);
      }
      return [watch(event, setOffEffect, { presentation: true, borrowed: true })];
    }),
  );
}

/** Reports the cues of the row at `place` that could never go off, and gives the events that it names. */
export function checkCues(world: World, on: On, place: Place, need: Need): EventType[] {
  const { events } = world.scene.catalogue;
  const rowOf = (table: Table, name: string) => world.table(table).has(name) || undefined;
  return cuesOf(on).flatMap((cue, index) => {
    const at = Array.isArray(on) ? place.at("on").at(index) : place.at("on");
    const event = events.get(cue.event);
    const problem = event
      ? spotProblem(cue, event, need)
      : unknownName("event", cue.event, events.keys());
    if (problem) at.report(problem);
    if (!event) return [];
    readConditions(cue.when, event.fields, at.at("when"), { rowOf }, "cue");
    return [event];
  });
}

function spotFinder(cue: Cue, event: EventType): (world: World, said: Said) => Spot {
  const field = cue.at ?? fieldsOfKind(event, "entity").at(0);
  const hasOwnPlace = (cue.at ?? cue.entity) === undefined && hasNumbers(event, "x", "y");
  const isAtSubject = !hasOwnPlace && (cue.entity ?? field) !== undefined;
  const hasAngle = hasNumbers(event, "angle");
  const hasNormal = hasNumbers(event, "normalX", "normalY");
  return (world, said) => {
    const numbers = said as Readonly<Record<string, number>>;
    const held = field === undefined ? 0 : numbers[field];
    const subject = cue.entity === undefined ? held : world.named(cue.entity);
    return {
      subject,
      at: isAtSubject ? subject : undefined,
      x: (cue.x ?? 0) + (hasOwnPlace ? numbers.x : 0),
      y: (cue.y ?? 0) + (hasOwnPlace ? numbers.y : 0),
      angle: hasAngle ? numbers.angle : hasNormal ? atan2(numbers.normalY, numbers.normalX) : 0,
    };
  };
}

function spotProblem(cue: Cue, event: EventType, need: Need): string | undefined {
  const entities = fieldsOfKind(event, "entity");
  if (cue.at !== undefined) {
    if (cue.entity !== undefined) return 'it goes off "at" a field or at an "entity", not both.';
    return entities.includes(cue.at) ? undefined : unknownName("entity field", cue.at, entities);
  }
  if (need === "nothing" || entities.length > 0 || cue.entity !== undefined) return undefined;
  const orName = `or write { "event": "${event.name}", "entity": "NAME" }.`;
  if (need === "entity") {
    return `${event.name} holds no entity to show this on. Give it an entity field, ${orName}`;
  }
  if (hasNumbers(event, "x", "y") || (cue.x ?? cue.y) !== undefined) return undefined;
  return `${event.name} does not say where it happened. Give it an entity field, or x and y, ${orName}`;
}

function cuesOf(on: On = []): Cue[] {
  return [on].flat().map((cue) => (typeof cue === "string" ? { event: cue } : cue));
}

function hasNumbers(event: EventType, ...names: string[]): boolean {
  const numbers = fieldsOfKind(event, "number");
  return names.every((name) => numbers.includes(name));
}

function fieldsOfKind({ fields }: EventType, kind: "number" | "entity"): string[] {
  return Object.keys(fields).filter(
    (key) => fields[key].shape.kind === kind && fields[key].length === undefined,
  );
}
