import { Engine, hashWorld } from "tickloom";
import { Cell, Direction, Glide, Grid, Spawns } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import { gridOf } from "tickloom/systems/grid";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";
import { playRows } from "./support.ts";

const { up, right, down, left } = Direction;

test("a cell holds any number of entities, listed in ascending order", async () => {
  const { edit, map, hero } = await playRows([".H."]);
  edit(() => [hero, 2].map((id) => map.place(id, 0, 0)));
  expect(map.entitiesAt(0, 0)).toEqual([1, 2, hero]);
  expect([map.entitiesAt(1, 0), map.entitiesAt(-1, 0), map.entitiesAt(3, 0)]).toEqual([[], [], []]);
});

test("place, placeAll and remove say why they failed, and change nothing", async () => {
  const { edit, map, world, hero } = await playRows(["H.", "  "], [{ name: "loose" }]);
  const loose = world.named("loose");
  const before = hashWorld(world);
  const fine = { id: hero, column: 1, row: 1 };
  const results = edit(() => [
    map.place(hero, 2, 0),
    map.place(hero, 0, -1),
    map.place(hero, 0.5, 0),
    map.place(99, 0, 0),
    map.placeAll([fine, { id: loose, column: 0, row: 2 }]),
    map.placeAll([fine, { id: 0, column: 0, row: 0 }]),
    map.remove(loose),
  ]);
  expect(results.map((result) => !result.ok && [result.reason, result.id])).toEqual([
    ["outsideMap", hero],
    ["outsideMap", hero],
    ["outsideMap", hero],
    ["noSuchEntity", 99],
    ["outsideMap", loose],
    ["noSuchEntity", 0],
    ["noSuchEntity", loose],
  ]);
  expect(hashWorld(world)).toBe(before);
});

test("placeAll puts entities on the map, and remove takes one off alive", async () => {
  const { edit, map, world, hero } = await playRows(["H ", "  "], [{ name: "loose" }]);
  const loose = world.named("loose");
  edit(() => map.placeAll([hero, loose].map((id) => ({ id, column: 1, row: 1 }))));
  expect(map.entitiesAt(1, 1)).toEqual([loose, hero]);
  expect(edit(() => map.remove(hero))).toEqual({ ok: true });
  expect([map.entitiesAt(1, 1), world.alive(hero)]).toEqual([[loose], true]);
});

test("the map cannot change between ticks", async () => {
  const { map, hero, cellOf } = await playRows(["H "]);
  expect(() => map.place(hero, 1, 0)).toThrow("between ticks");
  expect(cellOf(hero)).toEqual([0, 0]);
});

test("walls and edges stop a move, and a door stops only its kinds of mover", async () => {
  const { edit, map, hero, cellOf } = await playRows(["-H#", "   "]);
  const ways = (mover?: number) => [up, right, down, left].map((d) => map.canMove(1, 0, d, mover));
  expect(ways()).toEqual([false, false, true, false]);
  expect(ways(2)).toEqual([false, false, true, true]);
  expect(edit(() => map.move(hero, right))).toMatchObject({ ok: false, reason: "blocked" });
  edit(() => map.move(hero, down));
  expect(cellOf(hero)).toEqual([1, 1]);
  expect(() => map.canMove(0, 0, "up" as never)).toThrow("Direction.up");
});

test("a tunnel leads to its partner, and distances go through it", async () => {
  const { edit, map, hero, cellOf } = await playRows(["<H  # >"]);
  edit(() => [left, left].map((direction) => map.move(hero, direction)));
  expect(cellOf(hero)).toEqual([6, 0]);
  const field = map.distancesTo(5, 0);
  expect([0, 1, 2, 3, 4, 5, 6, 7].map((column) => field.at(column, 0))).toEqual([
    2,
    3,
    4,
    5,
    Infinity,
    0,
    1,
    Infinity,
  ]);
  expect([field.directionFrom(3, 0), field.directionFrom(5, 0)]).toEqual([left, undefined]);
});

test("a field is shared until a wall changes, and one already given out stays as it was", async () => {
  const { edit, map, hero } = await playRows(["H#."]);
  const field = map.distancesTo(2, 0);
  edit(() => map.place(hero, 2, 0));
  expect(map.distancesTo(2, 0)).toBe(field);
  edit((_, world) => world.despawn(map.entitiesAt(1, 0)[0]));
  expect([field.at(0, 0), map.distancesTo(2, 0).at(0, 0)]).toEqual([Infinity, 2]);
});

test("the worlds of a scene share a field's steps, but only while their walls are alike", async () => {
  const { edit, map, world } = await playRows(["H#."]);
  const other = gridOf(new Engine(world.scene).world);
  expect(other.distancesTo(2, 0).steps).toBe(map.distancesTo(2, 0).steps);
  edit((_, world) => world.despawn(map.entitiesAt(1, 0)[0]));
  expect([map, other].map((one) => one.distancesTo(0, 0).at(2, 0))).toEqual([2, Infinity]);
});

test("a field to several targets measures to the nearest", async () => {
  const { map } = await playRows(["      "]);
  const targets = [0, 5].map((column) => ({ column, row: 0 }));
  expect([...map.distancesToAny(targets).steps]).toEqual([0, 1, 2, 2, 1, 0]);
});

test("nearestOpen finds a target for a point in a wall or off the map", async () => {
  const { map } = await playRows(["###", "## ", "###"]);
  expect(map.nearestOpen(-7, 0)).toEqual({ column: 2, row: 1 });
  expect((await playRows(["##"])).map.nearestOpen(0, 0)).toBeUndefined();
});

test("row 0 is at the top, and Position follows the cell however that changes", async () => {
  const frame = { cellSize: [10, 20] as [number, number], left: 100, top: 50 };
  const { engine, edit, map, world, hero } = await playRows(["H ", "  "], [], frame);
  expect(world.read(hero, Position)).toEqual({ x: 105, y: 40 });
  edit(() => map.place(hero, 0, 1));
  expect(world.read(hero, Position)).toEqual({ x: 105, y: 20 });
  edit(() => world.columns(Cell).column.fill(1));
  engine.step();
  expect(world.read(hero, Position)).toEqual(map.centreOf(1, 1));
  expect([map.cellAt(115, 20), map.cellAt(99, 20)]).toEqual([{ column: 1, row: 1 }, undefined]);
});

test("a glider takes its ticks to reach the next cell, and jumps to a far one", async () => {
  const glider = { name: "glider", components: { Cell: {}, Position: {}, Glide: { ticks: 4 } } };
  const { engine, edit, map, world } = await playRows(["     "], [glider]);
  const xAfterTick = () => {
    engine.step();
    return world.read(1, Position).x;
  };
  edit(() => map.move(1, right));
  expect([1, 2, 3, 4].map(xAfterTick)).toEqual([0.75, 1, 1.25, 1.5]);
  expect(world.read(1, Glide).ticksLeft).toBe(0);
  edit(() => map.place(1, 4, 0));
  expect(xAfterTick()).toBe(4.5);
});

test("entities take turns among spawn points, and each returns to its own", async () => {
  const ghosts = { count: 3, pool: true, components: { Spawns: { at: "home" } } };
  const { edit, map, world, cellOf, hero } = await playRows(["SHS"], [ghosts]);
  const ids = [...world.query(Spawns)];
  expect(ids.map((id) => cellOf(id)[0])).toEqual([0, 2, 0]);
  edit(() => [map.place(ids[1], 1, 0), map.respawn(ids[1])]);
  expect(cellOf(ids[1])).toEqual([2, 0]);
  expect(edit(() => map.respawn(hero))).toMatchObject({ reason: "noSpawnPoint" });
});

test("a system can size the map, for a level that it generates", async () => {
  const engine = await play({ plugins: ["grid"], entities: [] });
  expect(() => gridOf(engine.world)).toThrow('Give the scene a "grid"');
  engine.edit((world) => {
    Object.assign(world.resource(Grid), { width: 300, height: 2 });
    const id = world.spawn(Cell({ column: 299, row: 1 }));
    expect(gridOf(world).entitiesAt(299, 1)).toEqual([id]);
  });
});
