import type { Component, EntityData, Fields, SceneData, Values, World } from "tickloom";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { PhysicsContactEnded, PhysicsContactStarted, RigidBody } from "tickloom/components/physics";
import { onTestFinished } from "vitest";
import { play } from "../../support/play.ts";

type Loose = Record<string, unknown>;

/** At the default scale: a metre, and gravity in units a second squared. */
export const METRE = 50;
export const GRAVITY = 9.81 * METRE;
export const WEIGHTLESS = { resources: { Physics: { gravityY: 0 } } };

/** A square metre, and so a kilogram. */
export const CRATE = { width: METRE, height: METRE };
export const BALL = { kind: "circle", radius: METRE / 2 };
/** Its top is at 0. */
export const ground = wall("ground", [0, -25], { width: 4000, height: 50 });

export function wall(name: string, [x, y]: number[], PhysicsShape: Loose, more: Loose = {}) {
  return { name, components: { Position: { x, y }, PhysicsShape, ...more } };
}

export function body(
  name: string,
  at: number[],
  shape: Loose,
  fields: Loose = {},
  more: Loose = {},
) {
  return wall(name, at, shape, { RigidBody: fields, ...more });
}

export function joint(name: string, Joint: Loose) {
  return { name, components: { Joint } };
}

/** Plays the entities, and logs events as "start a b" and "end a b", by name. */
export async function yard(entities: readonly EntityData[], scene: Partial<SceneData> = {}) {
  const engine = await play({ plugins: ["physics"], entities, ...scene });
  onTestFinished(() => engine.dispose());
  const { world } = engine;
  const id = (name: string) => world.named(name);
  const names = new Map(entities.map(({ name }) => [name && id(name), name]));
  const nameOf = (id: number) => (id === 0 ? "none" : (names.get(id) ?? id));
  const log: string[] = [];
  engine.watch(PhysicsContactStarted, ({ a, b }) => log.push(`start ${nameOf(a)} ${nameOf(b)}`));
  engine.watch(PhysicsContactEnded, ({ a, b }) => log.push(`end ${nameOf(a)} ${nameOf(b)}`));
  const get = <F extends Fields>(name: string, component: Component<F>) =>
    world.read(id(name), component);
  const set = <F extends Fields>(name: string, component: Component<F>, to: Partial<Values<F>>) =>
    engine.edit(() => world.add(id(name), component, to));
  /** Runs ticks, with a change before each. */
  const repeat = (ticks: number, change: (world: World) => void) => {
    for (let tick = 0; tick < ticks; tick++) {
      engine.edit(change);
      engine.step();
    }
  };
  const motionOf = (name: string) => {
    const { x: speedX, y: speedY } = get(name, Velocity);
    const { spin, asleep } = get(name, RigidBody);
    return { ...get(name, Position), ...get(name, Rotation), speedX, speedY, spin, asleep };
  };
  return { engine, world, id, log, get, set, repeat, motionOf };
}
