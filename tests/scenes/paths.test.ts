import { Cell, Wall } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { play } from "../support/play.ts";

test("the example builds towers until one would seal the way, and beetles still arrive", async () => {
  const engine = await play("scenes/examples/paths.scene.json");
  const { world, controls } = engine;
  for (const row of [9, 3, 2, 1, 0]) {
    controls.movePointer(13.5, -row - 0.5);
    controls.press("Pointer");
    engine.step();
    controls.release("Pointer");
    engine.step();
  }
  const towers = Array.from(world.query(Wall), (id) => world.read(id, Cell));
  const rows = towers.filter(({ column }) => column === 13).map(({ row }) => row);
  expect(rows.toSorted((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);

  const first = world.query(world.scene.catalogue.components.get("Beetle"))[0];
  let last = world.read(first, Position);
  for (; world.alive(first) && engine.tick < 2000; engine.step())
    last = world.read(first, Position);
  expect(Math.hypot(last.x - 19.5, last.y + 5.5)).toBeLessThan(1.2);
});
