import { defineCache, defineSystem, Not, type World } from "tickloom";
import { Body, Collider, IsStatic } from "tickloom/components/collision";
import { Parent } from "tickloom/components/hierarchy";
import { Position } from "tickloom/components/motion";
import { Lineage } from "../hierarchy/lineage.ts";
import { place } from "../hierarchy/place-children.ts";
import { IdBuffer } from "./buffers.ts";
import { Motion, TickWorkspace } from "./workspace.ts";

const MOVING = Not(IsStatic);
const NO_BODY = Not(Body);

/** The colliders that were children as this tick began, and their parents then, by id. */
const AtStart = defineCache(
  "child colliders",
  (world) => ({
    children: new IdBuffer(),
    parents: new Int32Array(world.idLimit),
  }),
  { survivesRewind: true },
);

export const noteChildColliders = defineSystem({
  name: "noteChildColliders",
  when: hasHierarchy,
  run(world) {
    const { children, parents } = world.cache(AtStart);
    while (children.length > 0) parents[children.ids[--children.length]] = 0;
    const ids = world.query(Position, Collider, Parent);
    if (ids.length === 0) return;
    const { entity } = world.columns(Parent);
    for (const id of ids) {
      children.push(id);
      parents[id] = entity.get(id);
    }
  },
});

/** Children are put in place at the end of a tick, which is too late for a new one's first test. */
export const placeNewColliders = defineSystem({
  name: "placeNewColliders",
  when: (world) => hasHierarchy(world) && world.query(Position, Collider, Parent).length > 0,
  run(world) {
    const { parents } = world.cache(AtStart);
    const { entity } = world.columns(Parent);
    const { x, y } = world.columns(Position);
    // One that was spawned between ticks is known by its default Position.
    const isNew = (id: number) => parents[id] !== entity.get(id) || (x[id] === 0 && y[id] === 0);
    const ids = world.query(Position, Collider, Parent);
    if (ids.some(isNew)) place(world, ids.filter(isNew), isNew);
  },
});

/** For each of the lineage, the body that pushes which it hangs from, or 0. */
const Attached = defineCache(
  "attached solids",
  (world) => ({
    lineage: new Lineage(world),
    pushers: new Int32Array(world.idLimit),
  }),
  { survivesRewind: true },
);

/** The solid descendants of a body that pushes move, push and carry as one with it. */
export function moveAttachedSolids(world: World): void {
  if (!hasHierarchy(world)) return;
  const solids = world.query(Position, Collider, Parent, MOVING, NO_BODY);
  if (solids.length === 0) return;
  const { lineage, pushers } = world.cache(Attached);
  const { shapes, paths, motion, driver, colliders } = world.cache(TickWorkspace);
  // The hierarchy refuses a cycle, later in the tick.
  lineage.sort(solids, () => {});
  for (let index = 0; index < lineage.length; index++) pushers[lineage.order[index]] = 0;
  for (let index = 0; index < lineage.length; index++) {
    const id = lineage.order[index];
    if (!world.has(id, Position)) continue;
    pushers[id] = world.has(id, Body) ? driver[id] : pushers[lineage.parentOf(id)];
  }
  for (const id of solids) {
    const pusher = pushers[id];
    if (pusher === 0 || colliders.trigger[id] === 1) continue;
    motion[id] = Motion.free;
    driver[id] = pusher;
    paths.beginStraight(id);
    shapes.columns.x[id] += paths.moveX(pusher);
    shapes.columns.y[id] += paths.moveY(pusher);
  }
}

/** A scene with no host may lack that plugin, and have a `Parent` of its own. */
export function hasHierarchy({ scene }: World): boolean {
  return scene.catalogue.components.get(Parent.name) === Parent;
}
