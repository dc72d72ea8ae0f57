import { Collider } from "tickloom/components/collision";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { PhysicsShape } from "tickloom/components/physics";
import * as arcade from "tickloom/systems/collision";
import { castRay, contactsOf, overlapping } from "tickloom/systems/physics";
import { expect, test } from "vitest";
import {
  CORNER_TILE,
  expectObjects,
  expectTiles,
  ORIENTATIONS,
  SHAPED_OBJECTS,
} from "../tiled/shapes.ts";
import { FLIP_X, layer, objects, playMap, properties, tileset, tmx } from "../tiled/support.ts";

const play = (map: string, more: object = {}) =>
  playMap(map, { scene: { plugins: ["physics", "tiled"], ...more } });

test("a concave polygon follows its tile through all eight orientations", async () => {
  const { world } = await play(tmx(tileset(CORNER_TILE) + layer([ORIENTATIONS]), { width: 8 }));
  expectTiles((point) => overlapping(world, point).length > 0);
});

test("polygons, ellipses, capsules, polylines and turned rectangles keep their outlines", async () => {
  const { world } = await play(tmx(objects(...SHAPED_OBJECTS)));
  expectObjects(world, (from, way) => castRay(world, from, way));
  const kinds = Array.from(world.query(PhysicsShape), (id) => world.read(id, PhysicsShape).kind);
  expect(kinds).toEqual(["polygon", "box", "ellipse", "capsule", "chain"]);
  expect(world.query(Collider)).toHaveLength(0);
});

test("each kind of shape on a tile is the same to both plugins, however the tile is placed", async () => {
  const shapes = [
    '<object x="4" y="1" width="10" height="4" rotation="25"/>',
    '<object x="3" y="2" width="12" height="6" rotation="40"><ellipse/></object>',
    '<object x="1" y="9" width="12" height="5" rotation="-20"><capsule/></object>',
    '<object x="2" y="3" width="8" height="8"><ellipse/></object>',
  ];
  const tiles = shapes.map(
    (shape, id) => `<tile id="${id}"><objectgroup>${shape}</objectgroup></tile>`,
  );
  const rows = shapes.map((_, id) => ORIENTATIONS.map((gid) => gid + id));
  const stamped = shapes.flatMap((_, id) => [
    `<object gid="${id + 1 + FLIP_X}" x="${32 * id}" y="100" width="30" height="16" rotation="15"/>`,
    `<object gid="${id + 1}" x="${32 * id}" y="110" width="24" height="24" rotation="70"/>`,
  ]);
  const map = tmx(tileset(tiles.join("")) + layer(rows) + objects(...stamped), {
    width: 8,
    height: 4,
  });
  const { world } = await playMap(map, {
    scene: { plugins: ["physics", "collision", "tiled"] },
    options: { scale: 2 },
  });
  let solid = 0;
  for (let point = 0; point < 1500; point++) {
    const at = { x: (point * 37.31) % 260, y: -((point * 11.17) % 280) };
    // The two make their curves of different numbers of sides.
    const near = { ...at, radius: 0.4 };
    const [rigid, plain] = [overlapping(world, at), arcade.overlapping(world, at)];
    expect(arcade.overlapping(world, near)).toEqual(expect.arrayContaining(rigid));
    expect(overlapping(world, near)).toEqual(expect.arrayContaining(plain));
    solid += rigid.length;
  }
  expect(solid).toBeGreaterThan(150);
});

test("whole tiles join into slabs, along which a crate slides with one contact and no bump", async () => {
  const rows = [[1, 0, 0, 0, 0, 0, 0, 2], new Array(8).fill(1), new Array(8).fill(1)];
  const spring = `<tile id="1">${properties({ restitution: 0.9 })}</tile>`;
  const floor = layer(rows, "", properties({ solid: true, friction: 0 }));
  const crate = {
    Position: { x: 24, y: -12 },
    Velocity: { x: 60 },
    RigidBody: {},
    PhysicsShape: { width: 8, height: 8, friction: 0 },
  };
  const map = tmx(tileset(spring) + floor, { width: 8, height: 3 });
  const engine = await play(map, { entities: [{ name: "crate", components: crate }] });
  const { world } = engine;
  const [id, ground] = [world.named("crate"), world.named("level/ground")];
  const slabs = Array.from(world.query(PhysicsShape), (one) => world.read(one, PhysicsShape))
    .filter(({ width }) => width > 8)
    .map(({ width, height, friction, restitution }) => [width, height, friction, restitution > 0]);
  expect(slabs.sort()).toEqual([
    [128, 32, 0, false],
    [16, 16, 0, false],
    [16, 16, 0, true],
  ]);
  engine.step(70);
  expect(world.read(id, Velocity).x).toBeCloseTo(60, 2);
  expect([world.read(id, Rotation).angle, contactsOf(world, id)]).toEqual([
    expect.closeTo(0, 2),
    [ground],
  ]);
  engine.step(30);
  expect(world.read(id, Velocity).x).toBeLessThan(-40);
});

test("an object whose prefab is a rigid body takes the shape that was drawn, and falls", async () => {
  const twoShapes =
    '<tile id="0"><objectgroup><object width="4" height="16"/><object x="4" y="12" width="12" height="4"/></objectgroup></tile>';
  const map = tmx(
    tileset(twoShapes) +
      objects(
        `<object name="floor" x="-50" y="100" width="300" height="10">${properties({ solid: true })}</object>`,
        `<object name="plank" type="prop" width="40" height="6" rotation="10">${properties({ friction: 2 })}</object>`,
        '<object name="bracket" type="prop" gid="1" x="100" y="20" width="16" height="16"/>',
        `<object name="pool" x="150" width="9" height="9">${properties({ solid: true, trigger: true })}</object>`,
      ),
  );
  const prefabs = { prop: { components: { RigidBody: {}, PhysicsShape: { density: 3 } } } };
  const engine = await playMap(map, {
    scene: { plugins: ["physics", "collision", "tiled"], prefabs },
  });
  const { world } = engine;
  const [plank, bracket, pool] = ["plank", "bracket", "pool"].map((name) => world.named(name));
  expect(world.read(plank, PhysicsShape)).toMatchObject({
    width: 40,
    height: 6,
    angle: 0,
    offsetX: 0,
    friction: 2,
    density: 3,
  });
  expect([world.has(plank, Collider), world.read(pool, PhysicsShape).sensor]).toEqual([
    false,
    true,
  ]);
  engine.step(150);
  expect([plank, bracket].map((id) => world.read(id, Position).y)).toEqual(
    [-97, -92].map((y) => expect.closeTo(y, 0)),
  );
  expect(overlapping(world, { x: 113, y: -98 })).toEqual([bracket]);
});

test("a polygon that crosses itself is named with its place in the map", async () => {
  const bow = '<object><polygon points="0,0 8,8 8,0 0,8"/></object>';
  const onTile = tmx(
    tileset(`<tile id="0"><objectgroup>\n${bow}</objectgroup></tile>`) + layer([[1]]),
  );
  const alone = tmx(objects(properties({ solid: true }) + bow));
  for (const map of [onTile, alone]) {
    await expect(play(map)).rejects.toThrow(/level.tmx:4:.*crosses itself/);
  }
});

test("tiles whose shapes have a class of their own are another body", async () => {
  const thorn =
    '<tile id="1"><objectgroup><object type="thorn" width="16" height="16"/></objectgroup></tile>';
  const map = tmx(tileset(thorn) + layer([[1, 2, 1, 2]], "", properties({ solid: true })));
  const { world } = await play(map);
  const found = [8, 24, 40, 56].flatMap((x) => overlapping(world, { x, y: -8 }));
  const [ground, thorns] = ["level/ground", "level/ground/thorn"].map((name) => world.named(name));
  expect(found).toEqual([ground, thorns, ground, thorns]);
});
