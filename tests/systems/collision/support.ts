import type { Component, Engine, EntityData, Fields, SceneData, Values, World } from "tickloom";
import { ContactEnded, ContactStarted, Contacts } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { play } from "../../support/play.ts";

type Loose = Record<string, unknown>;

/** A collider that is neither static nor a body. */
export function thing(name: string, x: number, y: number, Collider: Loose, more: Loose = {}) {
  return { name, components: { Position: { x, y }, Collider, ...more } };
}

export function wall(name: string, x: number, y: number, collider: Loose) {
  return thing(name, x, y, collider, { IsStatic: {} });
}

export function body(
  name: string,
  [x, y]: number[],
  [speedX, speedY]: number[],
  collider: Loose,
  Body: Loose = {},
) {
  return thing(name, x, y, collider, { Velocity: { x: speedX, y: speedY }, Body });
}

/** Square tiles of one entity, `name`, with their centres from `place`. */
export function tiles(name: string, count: number, size: number, place: (i: number) => number[]) {
  const parts = Array.from({ length: count }, (_, index): EntityData => {
    const [x, y] = place(index);
    const Collider = { width: size, height: size, partOf: name };
    return { components: { Position: { x, y }, Collider, IsStatic: {} } };
  });
  return [{ name }, ...parts];
}

/** Plays the entities, and logs events as "start a b" and "end a b", by name. */
export async function arena(entities: readonly EntityData[], scene: Partial<SceneData> = {}) {
  const engine = await play({ plugins: ["collision"], entities, ...scene });
  const names = new Map(entities.map(({ name }) => [name && engine.find(name), name]));
  const nameOf = (id: number) => (id === 0 ? "none" : (names.get(id) ?? id));
  const log: string[] = [];
  engine.watch(ContactStarted, ({ a, b }) => log.push(`start ${nameOf(a)} ${nameOf(b)}`));
  engine.watch(ContactEnded, ({ a, b }) => log.push(`end ${nameOf(a)} ${nameOf(b)}`));
  const get = ((name, component) => engine.get(engine.find(name), component)) as Getter;
  const put = (name: string, x: number, y: number) =>
    engine.edit((world) => world.set(world.named(name), Position, { x, y }));
  return { engine, world: engine.world, log, get, put };
}

type Getter = <F extends Fields>(name: string, component: Component<F>) => Values<F>;

export function pairsIn(world: World): string[] {
  const { length, columns } = world.list(Contacts);
  return Array.from({ length }, (_, index) => `${columns.a.get(index)} ${columns.b.get(index)}`);
}

export function stepUntil(engine: Engine, isDone: () => boolean, most = 600): void {
  for (let ticks = 0; ticks < most && !isDone(); ticks++) engine.step();
  if (!isDone()) throw new Error(`It did not happen in ${most} ticks.`);
}
