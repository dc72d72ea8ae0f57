import { Body, Collider } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { castRay, overlapping } from "tickloom/systems/collision";
import { expect, test } from "vitest";
import { body } from "../collision/support.ts";
import {
  CORNER_TILE,
  expectObjects,
  expectTiles,
  ORIENTATIONS,
  SHAPED_OBJECTS,
} from "../tiled/shapes.ts";
import { FLIP_X, layer, objects, playMap, properties, tileset, tmx } from "../tiled/support.ts";

const shaped = (id: number, shape: string) =>
  `<tile id="${id}"><objectgroup><object>${shape}</object></objectgroup></tile>`;
const solid = properties({ solid: true });

test("a concave polygon follows its tile through all eight orientations", async () => {
  const { world } = await playMap(tmx(tileset(CORNER_TILE) + layer([ORIENTATIONS]), { width: 8 }));
  expectTiles((point) => overlapping(world, point).length > 0);
  expect(overlapping(world, { x: 64, y: -8, width: 128, height: 16 })).toEqual([
    world.named("level/ground"),
  ]);
});

test("polygons, ellipses, capsules, polylines and turned rectangles keep their outlines", async () => {
  const { world } = await playMap(tmx(objects(...SHAPED_OBJECTS)));
  expectObjects(world, (from, way) => castRay(world, from, way));
});

test("a body walks over a hill of tiles with one contact, and the plugin comes by itself", async () => {
  const tiles = shaped(1, '<polygon points="0,16 16,0 16,16"/>');
  const rows = [
    [0, 0, 2, 2 + FLIP_X, 0, 0],
    [0, 2, 1, 1, 2 + FLIP_X, 0],
    [1, 1, 1, 1, 1, 1],
  ];
  const map = tmx(tileset(tiles) + layer(rows, "", solid), { width: 6, height: 3 });
  const entities = [body("hero", [14, -30], [60, 0], { width: 2, height: 2 }, { gravity: 900 })];
  const engine = await playMap(map, { scene: { entities }, options: { left: 10, top: 1 } });
  const hero = engine.find("hero");
  for (let tick = 1; tick <= 90; tick++) {
    engine.step();
    const height = Math.min(32, Math.max(0, 33 - Math.abs(tick - 44)));
    expect({ ...engine.get(hero, Position) }).toEqual({
      x: expect.closeTo(14 + tick, 3),
      y: expect.closeTo(height - 30, 3),
    });
    expect(engine.get(hero, Body).onFloor).toBe(true);
  }
});

test("a map with boxes alone, or with no collision, gets no plugin that it did not list", async () => {
  const boxes = tmx(tileset(shaped(0, '<polygon points="0,0 16,0 16,8 0,8"/>')) + layer([[1]]));
  const ramps = tmx(tileset(shaped(0, '<polygon points="0,0 16,0 16,8"/>')) + layer([[1]]));
  const games = [await playMap(boxes), await playMap(ramps, { scene: { plugins: ["tiled"] } })];
  for (const { world } of games) expect(world.scene.catalogue.components.has("Slope")).toBe(false);
  expect(games.map(({ world }) => world.query(Collider).length)).toEqual([1, 0]);
});

test("a round polygon of 300 corners is whole", async () => {
  const corners = Array.from({ length: 300 }, (_, index) => {
    const angle = (index * Math.PI) / 150;
    return [100 * Math.cos(angle), 100 * Math.sin(angle)].map((value) => value.toFixed(3));
  });
  const { world } = await playMap(
    tmx(objects(`<object>${solid}<polygon points="${corners.join(" ")}"/></object>`)),
  );
  for (let angle = 0.05; angle < 6.2; angle += 0.1) {
    const at = (far: number) =>
      overlapping(world, { x: far * Math.cos(angle), y: far * Math.sin(angle) });
    expect([at(30), at(99.9), at(100.1)].map(({ length }) => length)).toEqual([1, 1, 0]);
  }
});

test.each([
  ["0,0 8,8 8,0 0,8", "", "crosses or touches itself"],
  ["0,0 4,4 8,8", "", "has no area"],
  ["0,0 8,8 8,0", 'type="crate"', "of a thing that moves must be an upright rectangle"],
])("the polygon %s %s is refused with its place", async (points, type, message) => {
  const map = tmx(objects(`<object ${type}>${solid}<polygon points="${points}"/></object>`));
  const scene = { prefabs: { crate: { components: { Collider: {} } } } };
  await expect(playMap(map, { scene })).rejects.toThrow(new RegExp(`level.tmx:4:.*${message}`));
});
