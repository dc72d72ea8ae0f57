import { hashWorld, Timeline } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { Pinned } from "tickloom/components/pins";
import { expect, test } from "vitest";
import { arena, body, thing } from "../collision/support.ts";
import { layer, playMap, properties, tileset, tmx } from "../tiled/support.ts";

const BOX = { width: 10, height: 10 };
const room = () =>
  arena(
    [
      body("ball", [0, 0], [600, 0], BOX),
      thing("tree", 100, 0, BOX, { IsStatic: {}, Pinned: { x: 100, reachX: 25, reachY: 5 } }),
    ],
    { plugins: ["pins"] },
  );

test.each([
  ["where it was put", 100, 90],
  ["anywhere in its pin", 80, 70],
  ["nothing once it is partly outside", 121, 300],
])("a pinned collider stops a body: %s", async (_, x, end) => {
  const { engine, get, put } = await room();
  engine.step();
  put("tree", x, 0);
  engine.step(29);
  expect(get("ball", Position).x).toBeCloseTo(end, 2);
});

test("one that is moved by its column plays the same after a rewind, and counts again once unpinned", async () => {
  const { engine, get } = await room();
  engine.step();
  engine.edit((world) => {
    world.columns(Position).x[world.named("tree")] = 200;
  });
  const timeline = new Timeline(engine);
  engine.step(29);
  const hash = hashWorld(engine.world);
  timeline.seek(1);
  engine.step(29);
  expect([hashWorld(engine.world), get("ball", Position).x]).toEqual([hash, 300]);

  timeline.seek(1);
  engine.edit((world) => world.remove(world.named("tree"), Pinned));
  engine.step(29);
  expect(get("ball", Position).x).toBeCloseTo(190, 2);
});

test("a despawned one is gone", async () => {
  const { engine, get } = await room();
  engine.step();
  engine.edit((world) => world.despawn(world.named("tree")));
  engine.step(29);
  expect(get("ball", Position).x).toBe(300);
});

test("scenery pins its colliders, which stop bodies where tile entities do, far from the origin too", async () => {
  const shapes = [
    '<object x="3.3" y="1.1" width="5.7" height="0.1"/>',
    '<object x="2" y="2" width="9" height="9"><ellipse/></object>',
    '<object x="0" y="16"><polygon points="0,0 16,0 16,-7"/></object>',
  ].map((shape, id) => `<tile id="${id}"><objectgroup>${shape}</objectgroup></tile>`);
  const map = tmx(
    tileset(shapes.join("")) + layer([[1, 2, 3, 4, 4]], "", properties({ solid: true })),
    {
      width: 5,
    },
  );
  const left = 30_000.3;
  const entities = [6, 22.5, 40, 56, 72].map((x) =>
    body(`at ${x}`, [left + x, 10], [0, -60], { width: 2, height: 2 }),
  );
  const heights = [];
  for (const scenery of [false, true]) {
    const engine = await playMap(map, { options: { scenery, left }, scene: { entities } });
    engine.step(60);
    const { world } = engine;
    expect(world.scene.catalogue.components.has("Pinned")).toBe(scenery);
    if (scenery) expect(world.query(Collider, Pinned)).toHaveLength(4);
    heights.push(entities.map(({ name }) => Math.round(world.read(world.named(name), Position).y)));
  }
  expect(heights[1]).toEqual(heights[0]);
  // With nothing in its way, one would be at -50.
  expect(Math.min(...heights[0])).toBeGreaterThan(-20);
});
