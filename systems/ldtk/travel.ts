import { defineBehaviour, defineKey, defineSystem, Not, unknownName, type World } from "tickloom";
import { Cell, Grid } from "tickloom/components/grid";
import { Parent } from "tickloom/components/hierarchy";
import { LdtkLevel, LdtkLevels, LdtkObject, Traveller } from "tickloom/components/ldtk";
import { Position } from "tickloom/components/motion";
import * as z from "zod/mini";
import { currentLevel, holds, type LevelInfo, levelAt } from "./levels.ts";
import { pack, packedTraveller, unpack } from "./party.ts";

const destination = z.object({
  level: z.string(),
  /** The entity to arrive at. */
  iid: z.optional(z.string()),
  /** Or the point, from the level's top left corner. */
  point: z.optional(z.object({ x: z.number(), y: z.number() })),
  /** The leader has walked to that point, and may walk on before the tick ends. */
  isWalk: z.optional(z.boolean()),
});
type Destination = z.output<typeof destination>;

// These are in storage, since they span levels.
const Arrival = defineKey(
  "tickloom.ldtk.arrival",
  z.object({ to: destination, tick: z.int(), party: z.array(packedTraveller) }),
);
const Gone = defineKey("tickloom.ldtk.gone", z.array(z.string()));

/**
 * Takes the travellers to a level, by its name, or to the entity that a reference field points at.
 * A level that is not loaded yet loads when this tick ends, as with `loadScene`.
 */
export function travelTo(world: World, place: string): void {
  const [level, iid] = place.split("#");
  const levels = world.table(LdtkLevels);
  if (!levels.has(level)) throw new Error(`travelTo: ${unknownName("level", level, levels.names)}`);
  leave(world, { level, iid });
}

/** Takes the travellers to a point of the world. Gives false, and does nothing, if no level holds it. */
export function travelToPoint(world: World, x: number, y: number): boolean {
  const level = levelAt(world, x, y);
  if (level) leave(world, pointIn(level, x, y));
  return level !== undefined;
}

/** Despawns an entity that was placed in LDtk, and leaves it out whenever its level loads again. */
export function despawnForGood(world: World, id: number): void {
  const iid = world.has(id, LdtkObject) ? world.read(id, LdtkObject).iid : "";
  if (iid !== "") world.storage.set(Gone, [...(world.storage.getOption(Gone) ?? []), iid]);
  world.despawn(id);
}

/** Forgets every `despawnForGood`, as for a new game. The entities are back when their level next loads. */
export function forgetDespawned(world: World): void {
  world.storage.unset(Gone);
}

export const crossIntoNeighbour = defineSystem({
  name: "crossIntoNeighbour",
  run(world) {
    const { name } = world.resource(LdtkLevel);
    const leader = leaderOf(world);
    if (name === null || leader === undefined) return;
    const { x, y } = world.columns(Position);
    if (holds(world.table(LdtkLevels).get(name), x[leader], y[leader])) return;
    const next = levelAt(world, x[leader], y[leader]);
    if (!next || isLeaving(world)) return;
    if (next.isLoaded) world.resource(LdtkLevel).name = next.name;
    else leave(world, { ...pointIn(next, x[leader], y[leader]), isWalk: true });
  },
});

/** Packs the travellers as the level closes, so that they take along all that its last tick did. */
export const Porter = defineBehaviour("LdtkPorter", {
  onDeinit({ world }) {
    if (!isLeaving(world)) return;
    const party = pack(world, [...world.find(Traveller)]);
    const { to, tick } = world.storage.get(Arrival);
    world.storage.set(Arrival, { to: to.isWalk ? walkedOn(world, to) : to, tick, party });
  },
});

export const arrive = defineSystem({
  name: "arrive",
  run(world) {
    const arrival = world.storage.getOption(Arrival);
    world.storage.unset(Arrival);
    // Any other was overtaken by a later `loadScene`.
    const isDue =
      arrival?.tick === world.tick && arrival.to.level === world.resource(LdtkLevel).name;
    const spot = isDue ? spotOf(world, arrival.to) : undefined;
    const gone = new Set(world.storage.getOption(Gone));
    for (const id of gone.size > 0 ? [...world.find(LdtkObject)] : []) {
      if (gone.has(world.read(id, LdtkObject).iid)) world.despawn(id);
    }
    if (isDue) {
      const { ids, start } = unpack(world, arrival.party);
      gather(world, ids, spot ?? start);
    }
    world.spawn(Porter);
  },
});

function leave(world: World, to: Destination): void {
  if ((to.iid || to.point) && world.table(LdtkLevels).get(to.level).isLoaded) {
    world.resource(LdtkLevel).name = to.level;
    gather(world, [...world.find(Traveller)], spotOf(world, to));
  } else {
    world.storage.set(Arrival, { to, tick: world.tick, party: [] });
    world.loadScene(`#${to.level}`);
  }
}

function pointIn({ name, left, top }: LevelInfo, x: number, y: number): Destination {
  return { level: name, point: { x: x - left, y: y - top } };
}

function walkedOn(world: World, to: Destination): Destination {
  const leader = leaderOf(world);
  if (leader === undefined) return to;
  const { x, y } = world.read(leader, Position);
  const level = levelAt(world, x, y);
  return level?.name === to.level ? pointIn(level, x, y) : to;
}

function leaderOf(world: World): number | undefined {
  return world.query(Traveller, Position, Not(Parent))[0];
}

function isLeaving(world: World): boolean {
  return world.storage.getOption(Arrival)?.tick === world.tick;
}

type Spot = { readonly x: number; readonly y: number } | undefined;

function spotOf(world: World, { iid, point }: Destination): Spot {
  const { left, top } = currentLevel(world);
  if (point) return { x: left + point.x, y: top + point.y };
  const target = world.find(LdtkObject).find((id) => world.read(id, LdtkObject).iid === iid);
  return target === undefined ? undefined : world.read(target, Position);
}

/** All stand on the one spot: those who lagged behind would be outside the level, or in a wall. */
function gather(world: World, party: readonly number[], spot: Spot): void {
  if (!spot) return;
  const isOnGrid = world.scene.catalogue.components.has(Cell.name);
  for (const id of party) {
    if (world.has(id, Parent) || !world.has(id, Position)) continue;
    world.set(id, Position, spot);
    if (!isOnGrid || !world.has(id, Cell)) continue;
    const { left, top, cellWidth, cellHeight } = world.read(Grid);
    const column = Math.floor((spot.x - left) / cellWidth);
    world.set(id, Cell, { column, row: Math.floor((top - spot.y) / cellHeight) });
  }
}
