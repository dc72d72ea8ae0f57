import * as T from "tickloom";
import { expect, vi } from "vitest";
import { bare } from "../support/bare.ts";

export const Mood = T.defineEnum(["idle", "chase", "flee"]);
export const Unit = T.defineComponent("Unit", {
  n: T.f64(),
  out: T.f64(),
  x: T.f32(),
  y: T.f32(),
  isAwake: T.bool(),
  mood: T.oneOf(Mood),
  tint: T.colour(),
  friend: T.entity(),
  slots: T.array(T.u8(), 3),
});
export const Widths = T.defineComponent("Widths", {
  i8: T.i8(),
  u8: T.u8(),
  i16: T.i16(),
  u16: T.u16(),
  i32: T.i32(),
  u32: T.u32(),
  f32: T.f32(),
  f64: T.f64(),
});
export const Mark = T.defineComponent("Mark", { by: T.f64(), tint: T.colour() });
export const Rules = T.defineResource("Rules", { gain: T.f64(10), steps: T.array(T.i16(7), 2) });
export const Path = T.defineList("Path", { metres: T.f32(), owner: T.entity() });
export const Said = T.defineEvent("Said", { what: T.f64(), mood: T.oneOf(Mood) });

/** What the systems in these tests run on. */
export const components = { unit: Unit, widths: Widths };
export const resources = { rules: Rules };
export const lists = { path: Path };

export type Body = "source" | "scalar" | "simd";
export const BODIES: readonly Body[] = ["source", "scalar", "simd"];

/** Five entities, so that one instruction's lanes are full and the next's are not. */
export const FIVE = [0, 1, 2, 3, 4];

/** The system as it would be with no build step. The compiler does not know a call made this way. */
export function uncompiled(system, options = {}): T.System {
  const { name, when, prepare, perEntity: run } = system;
  const each = { name, components, resources, lists, when, prepare, run, ...options };
  return T.defineEach.call(undefined, each);
}

export interface Setup {
  /** An entity for each: its `Unit.n`, or all of its entry. */
  readonly units?: readonly (number | object)[];
  /** Options of `defineEach` that the uncompiled system needs too. */
  readonly each?: object;
  readonly scene?: object;
  readonly options?: T.EngineOptions;
}

/** An engine that runs `system` on one body, and the events that it has heard. */
export async function start(body: Body, system: T.System, setup: Setup = {}) {
  const { units = FIVE, each, scene, options } = setup;
  const running = body === "source" ? uncompiled(system, each) : system;
  const said: number[] = [];
  const engine = await bare(
    {
      components: [Unit, Widths, Mark],
      resources: [Rules],
      lists: [Path],
      events: [Said],
      watchers: [T.watch(Said, (_, { what }) => void said.push(what))],
      update: [running],
    },
    {
      prefabs: { marker: { components: { Mark: {} } } },
      entities: units.map((n) =>
        typeof n === "number" ? { components: { Unit: { n }, Widths: {} } } : n,
      ),
      ...scene,
    },
    { backend: body === "simd" ? "simd" : "scalar", ...options },
  );
  // An uncompiled system warns, which has a test of its own.
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(running.report(engine.world).body).toBe(body);
  warn.mockRestore();
  return { engine, world: engine.world, said };
}

export function fieldOf(world: T.World, field = "out") {
  return Array.from(world.find(Unit), (id) => world.read(id, Unit)[field]);
}

/** Steps each body once, and gives the last when all have reached one state. */
export async function stepAll(system: T.System, setup?: Setup, ticks = 1) {
  const runs = [];
  for (const body of BODIES) runs.push(await start(body, system, setup));
  const states = runs.map(({ engine, world, said }) => {
    engine.step(ticks);
    return { out: fieldOf(world), said, hash: T.hashWorld(world) };
  });
  expect(states).toEqual(BODIES.map(() => states[0]));
  return runs[2];
}

/** Each entity's `Unit.out` after one tick, on which the three bodies agree. */
export async function outputOf(system: T.System, setup?: Setup) {
  return fieldOf((await stepAll(system, setup)).world);
}
