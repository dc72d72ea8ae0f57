import { type Component, type Watcher, type World, watch } from "tickloom";
import { PhysicsContactStarted } from "tickloom/components/physics";
import type { Point } from "./query-types.ts";
import { PhysicsState } from "./state.ts";

/** Where two entities met, and how hard. */
export interface Contact extends Point {
  /** Points from the second entity towards the first: a `normalY` of 1 means the first is on top. */
  readonly normalX: number;
  readonly normalY: number;
  /** Kilograms times the change in speed. It is 0 for a sensor. */
  readonly impulse: number;
}

/**
 * For a plugin's `watchers`: `run` is called when an entity with `first` starts to touch one with
 * `second`, and gets them in that order. It is skipped once either has been despawned. If both fit
 * both ways, it runs both ways.
 */
export function watchContact(
  first: Component,
  second: Component,
  run: (world: World, first: number, second: number, contact: Contact) => void,
): Watcher {
  const watcher = watch(PhysicsContactStarted, (world, { a, b, x, y, impulse, ...normal }) => {
    const meet = (one: number, other: number, normalX: number, normalY: number) => {
      if (!world.alive(one) || !world.has(one, first)) return;
      if (!world.alive(other) || !world.has(other, second)) return;
      run(world, one, other, { x, y, normalX, normalY, impulse });
    };
    meet(a, b, normal.normalX, normal.normalY);
    meet(b, a, 0 - normal.normalX, 0 - normal.normalY);
  });
  return { ...watcher, name: run.name || `${first.name} touches ${second.name}` };
}

/** The living entities that touched this one in the last tick, by id. It reads every contact. */
export function contactsOf(world: World, id: number): number[] {
  return world.part(PhysicsState).contacts.othersOf(world, id);
}
