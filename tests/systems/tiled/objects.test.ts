import { readScene } from "tickloom";
import { Body, Collider, ContactStarted, IsStatic } from "tickloom/components/collision";
import { Circle, Text } from "tickloom/components/graphics";
import { Parent } from "tickloom/components/hierarchy";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { TiledData, TiledObject } from "tickloom/components/tiled";
import { overlapping } from "tickloom/systems/collision";
import { buildGrid } from "tickloom/systems/grid";
import { expect, test } from "vitest";
import { hostWith } from "../../support/play.ts";
import {
  blank,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  layer,
  objects,
  playMap,
  properties,
  spritesOf,
  tileset,
  tmx,
} from "./support.ts";

const ball = { components: { Circle: {}, Collider: {}, Velocity: {}, Body: {} } };
const scene = { prefabs: { ball } };
const boxed = (box: string) =>
  tileset(`<tile id="0"><objectgroup><object ${box}/></objectgroup></tile>`);

test.each(["type", "class"])(
  "an object's %s names a prefab, and properties set fields",
  async (key) => {
    const set = properties({
      gravity: 9,
      "Velocity.x": 3,
      colour: ["color", "#80ff0000"],
      "Parent.entity": ["object", 2],
    });
    const map = objects(
      `<object id="1" name="red" ${key}="ball" x="10" y="20" width="8" height="8">${set}<ellipse/></object>`,
      '<object id="2" x="5" y="6"><point/></object>',
    );
    const { world } = await playMap(tmx(map), { scene });
    const id = world.named("red");
    expect(world.read(id, Body).gravity).toBe(9);
    expect(world.read(id, Velocity)).toEqual({ x: 3, y: 0 });
    expect(world.read(id, Circle)).toMatchObject({ radius: 4, colour: "#ff000080" });
    expect(world.read(id, Collider).radius).toBe(4);
    expect(world.read(world.read(id, Parent).entity, Position)).toEqual({ x: 5, y: -6 });
  },
);

test("an object wins over its template, and that over its tile, which has its own numbering", async () => {
  const tile = `<tile id="1" type="ball">${properties({ gravity: 1, bounciness: 0.25, "Velocity.x": 1 })}</tile>`;
  const files = {
    "sets/cave.tsx": tileset(tile, "", "../tiles.png"),
    "kit/ball.tx": `<template><tileset firstgid="1" source="../sets/cave.tsx"/>
      <object gid="2" width="32" height="16">${properties({ gravity: 2, "Velocity.x": 2 })}</object></template>`,
    "kit/sign.tj": { type: "template", object: { name: "sign", width: 10, height: 4 } },
  };
  const map = `<tileset firstgid="50" source="sets/cave.tsx"/>${objects(
    `<object id="1" name="own" template="kit/ball.tx" x="0" y="16">${properties({ gravity: 3 })}</object>`,
    '<object id="2" template="kit/sign.tj" x="20" y="20"/>',
  )}`;
  const { world } = await playMap(tmx(map), { files, scene });
  const id = world.named("own");
  expect(world.read(id, Body)).toMatchObject({ gravity: 3, bounciness: 0.25 });
  expect(world.read(id, Velocity).x).toBe(2);
  expect(world.read(id, Position)).toEqual({ x: 16, y: -8 });
  expect(world.read(world.named("sign"), Position)).toEqual({ x: 25, y: -22 });
});

test("a tile object stands on its corner, and turns clockwise about it", async () => {
  const turned = `<object name="it" gid="${FLIP_X + 2}" x="32" y="32" width="32" height="16" rotation="90"/>`;
  const { world } = await playMap(tmx(tileset() + objects(turned)));
  expect(spritesOf(world)).toEqual(["1x at 40,-48"]);
  expect(world.read(world.named("it"), Rotation).angle).toBeCloseTo(-Math.PI / 2);
});

test("what sets no field is kept as data", async () => {
  const route = `<object name="route" x="1" y="2">${properties({ mood: "calm" })}<polyline points="0,0 4,6"/></object>`;
  const { world } = await playMap(
    tmx(properties({ tune: ["file", "a/../b.ogg"] }) + objects(route)),
  );
  const data = world.table(TiledData);
  expect(data.get("level").properties).toEqual({ tune: "./b.ogg" });
  expect(data.get(world.read(world.named("route"), TiledObject).data as string)).toEqual({
    properties: { mood: "calm" },
    points: [
      { x: 0, y: 0 },
      { x: 4, y: -6 },
    ],
  });
});

const SIGN = tmx(
  objects(
    '<object name="看板" width="40" height="9"><text wrap="1">Café &amp; 茶\n&lt;b&gt;&#10;end</text></object>',
  ),
);
test.each([
  ["as Tiled saves it", SIGN],
  ["with a BOM and CRLF", `\ufeff${SIGN.replaceAll("\n", "\r\n")}`],
  [
    "with a DOCTYPE and a comment",
    SIGN.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<!-- <a> -->\n<map'),
  ],
])("text is read the same %s", async (_, map) => {
  const { world } = await playMap(map);
  const text = { value: "Café & 茶\n<b>\nend", wrap: 40, align: "left", verticalAlign: "top" };
  expect(world.read(world.named("看板"), Text)).toMatchObject(text);
});

// The box is 6 by 2 pixels, 1 from the left and 3 from the top. Tiled flips diagonally first.
test.each([
  ["", 0, [1, 3, 6, 2]],
  ["x", FLIP_X, [9, 3, 6, 2]],
  ["y", FLIP_Y, [1, 11, 6, 2]],
  ["xy", FLIP_X + FLIP_Y, [9, 11, 6, 2]],
  ["d", FLIP_DIAGONAL, [3, 1, 2, 6]],
  ["xd", FLIP_X + FLIP_DIAGONAL, [11, 1, 2, 6]],
  ["yd", FLIP_Y + FLIP_DIAGONAL, [3, 9, 2, 6]],
  ["xyd", FLIP_X + FLIP_Y + FLIP_DIAGONAL, [11, 9, 2, 6]],
])("a tile's collider follows it through the flips %j", async (flips, bits, box) => {
  const map = boxed('x="1" y="3" width="6" height="2"') + layer([[bits + 1]]);
  const { world } = await playMap(tmx(map));
  const id = world.only(Collider);
  const { x, y } = world.read(id, Position);
  const { offsetX, offsetY, width, height } = world.read(id, Collider);
  expect([x + offsetX - width / 2, -y - offsetY - height / 2, width, height]).toEqual(box);
  expect(spritesOf(world)).toEqual([`0${flips} at 8,-8`]);
});

test("a solid layer is one floor, even when hidden, with a gap where a tile is not solid", async () => {
  const grass = tileset(`<tile id="1">${properties({ solid: false })}</tile>`);
  const floor = layer([[1, 1, 1, 2]], 'visible="0"', properties({ solid: true }));
  const components = { Position: { x: 4, y: 1 }, Velocity: { x: 60 }, Body: { gravity: 900 } };
  const entities = [{ name: "ball", prefab: "ball", components }];
  const engine = await playMap(tmx(grass + floor), { scene: { ...scene, entities } });
  const { world } = engine;
  let starts = 0;
  engine.watch(ContactStarted, () => starts++);
  engine.step(40);
  expect(world.read(world.named("ball"), Position).y).toBeCloseTo(0.5);
  expect([starts, world.query(IsStatic).length, spritesOf(world)]).toEqual([1, 3, []]);
  expect(overlapping(world, { x: 40, y: -8 })).toEqual([world.named("level/ground")]);
  expect(overlapping(world, { x: 56, y: -8 })).toEqual([]);
});

test("a scene can have a polygon collider refused, boxed or left out", async () => {
  const slope =
    '<tile id="0"><objectgroup><object><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>';
  const map = tmx(tileset(slope) + layer([[1]]));
  const refused = playMap(map, { options: { otherShapes: "refuse" } });
  await expect(refused).rejects.toThrow("this polygon is neither");
  const { world } = await playMap(map, { options: { otherShapes: "box" } });
  expect(world.read(world.only(Collider), Collider)).toMatchObject({ height: 8, offsetY: -4 });
  const skipped = await playMap(map, { options: { otherShapes: "skip" } });
  expect(skipped.world.query(Collider)).toHaveLength(0);
});

test("rows, the builder and a Tiled map give the same scene data", async () => {
  const prefabs = {
    wall: { components: { Wall: {}, Rectangle: {} } },
    dot: { components: { Circle: {} } },
    hero: {},
  };
  const legend = {
    "#": "wall",
    ".": "dot",
    H: { prefab: "hero", name: "hero" },
    S: { spawnPoint: "home" },
  };
  const map = tmx(
    tileset('<tile id="0" type="wall"/><tile id="1" type="dot"/>') +
      layer([
        [0, 0, 0, 0],
        [1, 2, 0, 0],
        [1, 2, 0, 0],
      ]) +
      objects(
        '<object type="wall" width="64" height="16"/>',
        '<object name="hero" type="hero" x="40" y="24"><point/></object>',
        `<object x="56" y="40">${properties({ "SpawnPoint.name": "home" })}<point/></object>`,
      ),
    { height: 3 },
  );
  const built = buildGrid({ width: 4, height: 3 }, (place) => {
    place.spawnPointFor("home").at(3, 2);
    place.the("hero").at(2, 1);
    place.a("dot").from(1, 2).to(1, 1);
    place.a("wall").from(0, 0).to(3, 0);
    place.a("wall").from(0, 1).to(0, 2);
  });
  const host = hostWith({ "level.tmx": map, "tiles.png": blank(32, 32) });
  const ways = [
    { grid: { rows: ["####", "#.H ", "#. S"], legend } },
    { grid: built },
    { tiled: { map: "level.tmx", grid: true, scale: 1 / 16, camera: "none" } },
  ].map((way) => ({ plugins: ["grid", "tiled"], prefabs, entities: [], ...way }));

  const scenes = await Promise.all(ways.map((way) => readScene(way, host)));
  const [rows, ...others] = scenes.map(({ data }) => [data.entities, data.resources]);
  expect(rows[0]).toHaveLength(4);
  expect(others).toEqual([rows, rows]);
});
