import {
  type Engine,
  type EngineStatus,
  elementOf,
  type Field,
  type Fields,
  hashWorld,
  type Io,
  type Json,
  Name,
  type World,
} from "tickloom";
import { counted, print, printJson } from "./output.ts";

/** Nine digits tell any two f32 values apart. */
const MOST_F32_DIGITS = 9;
/** In the text form. `--json` has them all. */
const MOST_NAMED_SHOWN = 20;

type Shown = Record<string, unknown>;

/** The end of a run, as `run --json` and `replay --json` print it. */
export interface Report {
  readonly tick: number;
  readonly status: EngineStatus;
  readonly outcome: Json;
  readonly hash: string;
  readonly entityCount: number;
  readonly resources: Record<string, Shown>;
  readonly named: Record<string, Record<string, Shown>>;
  readonly events: Record<string, number>;
}

/** An IO that totals events by name. */
export class EventTotals implements Io {
  readonly totals = new Map<string, number>();

  readonly onTickEnd: Io["onTickEnd"] = (_, events) => {
    for (const { type } of events)
      this.totals.set(type.name, (this.totals.get(type.name) ?? 0) + 1);
  };
}

export function reportOf(engine: Engine, { totals }: EventTotals): Report {
  const { world } = engine;
  const resources = [...world.scene.catalogue.resources.values()].map((resource) => [
    resource.name,
    shownFields(world, resource.fields, world.read(resource)),
  ]);
  // Where a game gave two entities one name, the name means the one that `world.named` finds.
  const names = new Set(Array.from(world.find(Name), (id) => world.read(id, Name).value));
  const named = [...names].map((name) => [name, shownEntity(world, world.named(name))]);
  return {
    tick: engine.tick,
    status: engine.status,
    outcome: engine.outcome ?? null,
    hash: hashWorld(world),
    entityCount: world.entityCount,
    resources: Object.fromEntries(resources),
    named: Object.fromEntries(named),
    events: Object.fromEntries(totals),
  };
}

function shownEntity(world: World, id: number): Record<string, Shown> {
  const components = world.componentsOf(id).filter((component) => component !== Name);
  return Object.fromEntries(
    components.map((it) => [it.name, shownFields(world, it.fields, world.read(id, it))]),
  );
}

function shownFields(world: World, fields: Fields, values: Shown): Shown {
  const visible = Object.entries(fields).filter(([, field]) => !field.hidden);
  return Object.fromEntries(visible.map(([key, field]) => [key, shown(world, field, values[key])]));
}

function shown(world: World, field: Field, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((element) => shown(world, elementOf(field), element));
  if (typeof value !== "number") return value;
  if (field.shape.kind === "entity") {
    if (value === 0) return null;
    return world.has(value, Name) ? world.read(value, Name).value : value;
  }
  // JSON would print null for these, and hide which one it was.
  if (!Number.isFinite(value)) return String(value);
  return field.type === "f32" ? shortestF32(value) : value;
}

/** The number with the fewest digits that an f32 column would store as `value`: -9.8, say. */
export function shortestF32(value: number): number {
  for (let digits = 1; digits < MOST_F32_DIGITS; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(MOST_F32_DIGITS));
}

export function printReport(report: Report, json: boolean | undefined): void {
  if (json) printJson(report);
  else print(linesOf(report).join("\n"));
}

function linesOf(report: Report): string[] {
  const { tick, status, outcome, hash, entityCount } = report;
  const state = status === "stopped" ? `stopped with ${JSON.stringify(outcome)}` : status;
  const named = Object.entries(report.named);
  const unshown = named.length - MOST_NAMED_SHOWN;
  const events = Object.entries(report.events).map(([name, total]) => `  ${name} ${total}`);
  return [
    `tick ${tick}, ${state}, ${counted(entityCount, "entity", "entities")}, hash ${hash}`,
    ...section("resources", valueLines(report.resources)),
    ...named
      .slice(0, MOST_NAMED_SHOWN)
      .flatMap(([name, components]) => [JSON.stringify(name), ...valueLines(components)]),
    ...(unshown > 0 ? [`and ${unshown} more with a name; --json lists all`] : []),
    ...section("events", events),
  ];
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [title, ...lines];
}

function valueLines(definitions: Record<string, Shown>): string[] {
  return Object.entries(definitions).map(([name, values]) => {
    const fields = Object.entries(values).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    return ["", "", name, ...fields].join(" ");
  });
}
