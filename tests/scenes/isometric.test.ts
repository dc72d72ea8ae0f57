import { Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { play } from "../support/play.ts";

test("a tap on each of the garden's lanterns lights them all, and one more starts again", async () => {
  const engine = await play("scenes/examples/isometric.scene.json");
  const tap = async (x: number, y: number) => {
    engine.controls.movePointer(x, y);
    engine.controls.tap("Pointer");
    await engine.advance(320);
    return engine.world.read(engine.world.named("tally"), Text).value;
  };
  const { world } = engine;
  const lanterns = world.query(world.scene.catalogue.components.get("Lantern") as never);
  let tally = "";
  for (const { x, y } of Array.from(lanterns, (id) => world.read(id, Position))) {
    if (!tally.startsWith("All")) tally = await tap(x, y + 40);
  }
  expect(tally).toMatch(/^All lit in \d+ steps/);
  expect(await tap(0, 0)).toMatch(/^Light every lantern/);
});
