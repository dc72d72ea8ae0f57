import { type Component, type Watcher, type World, watch } from "tickloom";
import { ContactStarted, Contacts } from "tickloom/components/collision";

/** Points from the second entity towards the first: a `y` of 1 means that the first is on top. */
export interface Normal {
  readonly x: number;
  readonly y: number;
}

/**
 * For a plugin's `watchers`: `run` is called when an entity with `first` starts to touch one with
 * `second`, and gets them in that order. It is skipped once either has been despawned, so a bullet
 * that is spent on one enemy does not hit the next. If both fit both ways, it runs both ways.
 */
export function watchContact(
  first: Component,
  second: Component,
  run: (world: World, first: number, second: number, normal: Normal) => void,
): Watcher {
  const fit = (world: World, one: number, other: number) =>
    world.has(one, first) && world.has(other, second) && world.alive(one) && world.alive(other);
  const watcher = watch(ContactStarted, (world, { a, b, normalX, normalY }) => {
    if (fit(world, a, b)) run(world, a, b, { x: normalX, y: normalY });
    if (fit(world, b, a)) run(world, b, a, { x: 0 - normalX, y: 0 - normalY });
  });
  return { ...watcher, borrowed: true, name: run.name || `${first.name} touches ${second.name}` };
}

/** The living entities that touched this one in the last tick, by id. It reads every contact. */
export function contactsOf(world: World, id: number): number[] {
  const { length, columns } = world.list(Contacts);
  const others: number[] = [];
  for (let index = 0; index < length; index++) {
    const a = columns.a.get(index);
    const b = columns.b.get(index);
    if (a !== 0 && b !== 0 && (a === id || b === id)) others.push(a === id ? b : a);
  }
  return others;
}
