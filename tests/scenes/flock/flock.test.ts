import { Engine, readScene } from "tickloom";
import { Position } from "tickloom/components/motion";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { Bird } from "../../../scenes/flock/cloud.ts";

const scene = await readScene("scenes/flock/flock.scene.json", nodeHost);
const MIDDLE = { x: 60, y: 60 };

/** The birds near the middle of the cloud after a second, with a hawk that hovers there or none. */
async function birdsInTheMiddle({ hasHawk = false, hasPointer = false }) {
  const birds = { ...scene.data.entities.find(({ pool }) => pool), count: 6000 };
  const hawk = { components: { Hawk: { speed: 0 }, Position: MIDDLE, Rotation: {} } };
  const engine = new Engine(await scene.with({ entities: hasHawk ? [birds, hawk] : [birds] }));
  engine.controls.movePointer(MIDDLE.x, MIDDLE.y);
  if (hasPointer) engine.controls.press("PointerOver");
  engine.step(60);
  const { x, y } = engine.world.columns(Position);
  const isNear = (id: number) => Math.hypot(x[id] - MIDDLE.x, y[id] - MIDDLE.y) < 35;
  return engine.world.query(Bird).filter(isNear).length;
}

test("the flock parts around the hawk, and around a pointer that is over the sky", async () => {
  expect(await birdsInTheMiddle({})).toBeGreaterThan(40);
  expect(await birdsInTheMiddle({ hasHawk: true })).toBeLessThan(5);
  expect(await birdsInTheMiddle({ hasPointer: true })).toBeLessThan(5);
});
