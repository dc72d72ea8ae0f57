// What a map says must reach the game, wherever it stands.
import { defineComponent, defineEnum, definePlugin, entity, oneOf, text, u8 } from "tickloom";
import { Collider, Contacts } from "tickloom/components/collision";
import { Circle, Sprite } from "tickloom/components/graphics";
import { Cell } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import { TiledData, TiledObject } from "tickloom/components/tiled";
import { describe, expect, test } from "vitest";
import {
  dataOf,
  layer,
  objects,
  playMap as playPlain,
  properties,
  type Setting,
  tileset,
  tmx,
} from "./support.ts";

const Hazard = defineComponent("Hazard", {
  damage: u8(1),
  element: oneOf(defineEnum(["fire", "ice"])),
  label: text(),
  target: entity(),
});
const hazards = definePlugin({ name: "hazards", components: [Hazard] });
const scene = {
  plugins: ["collision", "tiled", "hazards"],
  prefabs: { hazard: { components: { Hazard: {} } } },
};
const playMap = (map: string | object, setting?: Setting) =>
  playPlain(map, { ...setting, plugins: { hazards } });
const shape = (attributes = "", content = "") =>
  `<objectgroup><object id="1" width="16" height="16" ${attributes}>${content}</object></objectgroup>`;

/** What a probe touches in the middle of each of the first cells. */
async function touched(map: string, cells: number) {
  const entities = Array.from({ length: cells }, (_, column) => ({
    name: `probe ${column}`,
    components: { Position: { x: 8 + 16 * column, y: -8 }, Collider: { trigger: true } },
  }));
  const engine = await playMap(map, { scene: { ...scene, entities } });
  engine.step();
  const { world } = engine;
  const { length, columns } = world.list(Contacts);
  const contacts = Array.from({ length }, (_, at) => ({
    a: columns.a.get(at),
    b: columns.b.get(at),
  }));
  const others = entities.map(
    ({ name }) => contacts.find(({ a }) => a === world.named(name))?.b ?? 0,
  );
  return { world, others };
}

test.each(["polygon", "polyline"])(
  "a %s takes no notice of a size that it once had",
  async (tag) => {
    const object = `<object name="it" x="10" y="20" width="30" height="40"><${tag} points="0,0 30,0 30,40"/></object>`;
    const point = '<object name="dot" x="5" y="6" width="8" height="8"><point/></object>';
    const { world } = await playMap(tmx(objects(object, point)));
    const id = world.named("it");
    const { x, y } = world.read(id, Position);
    const corners = dataOf(world, id)?.points?.map((corner) => `${x + corner.x},${y + corner.y}`);
    expect(corners).toEqual(["10,-20", "40,-20", "40,-60"]);
    expect(world.read(world.named("dot"), Position)).toEqual({ x: 5, y: -6 });
  },
);

test("an object has its id and its shape, which wins over its template's", async () => {
  const files = { "t.tx": '<template><object><polygon points="0,0 9,0 9,9"/></object></template>' };
  const object = '<object id="7" template="t.tx" width="8" height="20"><capsule/></object>';
  const { world } = await playMap(tmx(objects(object)), { files });
  const id = world.only(TiledObject);
  expect(world.read(id, TiledObject)).toMatchObject({ id: 7, shape: "capsule", data: null });
  expect(world.read(id, Position)).toEqual({ x: 4, y: -10 });
});

describe("a tile with no class", () => {
  const tiles = tileset(`<tile id="0">${properties({ damage: 3 })}</tile>`);
  const row = { properties: { damage: 3 } };

  test.each(["", 'visible="0"'])("carries its properties, on a layer with '%s'", async (shown) => {
    const { world } = await playMap(tmx(tiles + layer([[2, 1]], shown)));
    const id = world.only(TiledObject);
    expect([world.read(id, Position), dataOf(world, id)]).toEqual([{ x: 24, y: -8 }, row]);
    expect(world.has(id, Sprite)).toBe(shown === "");
  });

  test("keeps them apart from those of other tiles", async () => {
    const both = [3, 4].map((damage, id) => `<tile id="${id}">${properties({ damage })}</tile>`);
    const { world } = await playMap(tmx(tileset(both.join("")) + layer([[2, 1]])));
    const damages = Array.from(world.query(Sprite), (id) => dataOf(world, id)?.properties.damage);
    expect(damages).toEqual([4, 3]);
  });

  test("has them on its cell of a grid, and under its frame's name as scenery", async () => {
    const map = tmx(tiles + layer([[2, 1]]));
    const grid = await playMap(map, {
      options: { grid: true },
      scene: { plugins: ["grid", "tiled"] },
    });
    const id = grid.world.only(TiledObject);
    expect([grid.world.read(id, Cell).column, dataOf(grid.world, id)]).toEqual([1, row]);
    const { world } = await playMap(map, { options: { scenery: true } });
    expect([world.query(Sprite).length, world.table(TiledData).get("level/cave/0")]).toEqual([
      0,
      row,
    ]);
  });

  test("gives them to what a contact names, over its layer's", async () => {
    const ground = layer([[1, 2, 1]], 'class="hazard"', properties({ solid: true, label: "hot" }));
    const { world, others } = await touched(tmx(tiles + ground), 3);
    expect(others.map((id) => world.read(id, Hazard))).toMatchObject(
      [3, 1, 3].map((damage) => ({ damage, label: "hot" })),
    );
    expect(others).toEqual([others[2], world.named("level/ground"), others[0]]);
  });
});

test("a collision shape's class is a prefab if there is one, and a label if not", async () => {
  const ice = shape('type="ice"', properties({ grip: 0.5, oneWay: true, next: ["object", 9] }));
  const tiles = tileset(`<tile id="0">${shape('type="hazard"')}</tile><tile id="1">${ice}</tile>`);
  const { world, others } = await touched(tmx(tiles + layer([[1, 2]])), 2);
  expect(others.map((id) => [world.read(id, TiledObject).class, world.has(id, Hazard)])).toEqual([
    ["hazard", true],
    ["ice", false],
  ]);
  expect(dataOf(world, others[1])).toEqual({ properties: { grip: 0.5, next: 9 } });
});

test("a tile object keeps its collider, and has what its shapes say", async () => {
  const tiles = tileset(`<tile id="0">${shape('name="head" type="weak"')}</tile>`);
  const { world } = await playMap(tmx(tiles + objects('<object gid="1"/>')));
  const shapes = [{ name: "head", class: "weak", properties: {} }];
  expect(dataOf(world, world.only(Collider))).toEqual({ properties: {}, shapes });
});

test("a group with a class is an entity, which owns its layers' colliders if it is a prefab", async () => {
  const solid = (row: number[]) => layer([row], "", properties({ solid: true }));
  const traps = `<group name="traps" class="hazard">${properties({ damage: 5 })}<group>${solid([1])}</group></group>`;
  const map = tmx(`${tileset()}${traps}<group name="far" class="decor">${solid([0, 1])}</group>`);
  const { world, others } = await touched(map, 2);
  expect(others[0]).toBe(world.named("level/traps"));
  expect(world.read(others[0], Hazard).damage).toBe(5);
  expect(world.read(others[1], TiledObject).name).toBe("ground");
  expect(world.read(world.named("level/far"), TiledObject).class).toBe("decor");
});

test("a map and a tileset have rows, with their classes", async () => {
  const tiles = tileset(properties({ artist: "us" }), 'firstgid="1" class="art"');
  const table = (await playMap(tmx(tiles, { class: "dungeon" }))).world.table(TiledData);
  expect(table.get("level")).toEqual({ class: "dungeon", properties: {} });
  expect(table.get("level/cave tileset")).toEqual({ class: "art", properties: { artist: "us" } });
});

describe("custom classes", () => {
  const members = [
    { name: "sound", type: "file", value: "../sounds/a.wav" },
    { name: "door", type: "object", value: 1 },
    { name: "glow", type: "color", value: "#80ff0000" },
  ];
  const read = { sound: "./sounds/a.wav", door: "door", glow: "#ff000080" };
  const options = { map: "maps/level.tmx", project: "game.tiled-project" };
  const project = (...propertyTypes: object[]) => ({ [options.project]: { propertyTypes } });
  const json = (...list: object[]) => ({
    ...{ orientation: "orthogonal", width: 1, height: 1, tilewidth: 1, tileheight: 1 },
    layers: [{ type: "objectgroup", objects: [{ id: 1, name: "door" }, ...list] }],
  });
  const plain = Object.fromEntries(members.map(({ name, value }) => [name, value]));
  const lever = { name: "lever", type: "class", propertytype: "Lever", value: plain };

  test("in XML a file, an object and a colour read the same at any depth", async () => {
    const flat = members
      .map(({ name, type, value }) => `<property name="${name}" type="${type}" value="${value}"/>`)
      .join("");
    const inner = `type="class"><properties>${flat}</properties>`;
    const all = `${flat}<property name="inner" ${inner}</property><property name="list" type="list"><item ${inner}</item></property>`;
    const map = tmx(`<properties>${all}</properties>${objects('<object id="1" name="door"/>')}`);
    const { world } = await playMap(map, { options: { map: options.map } });
    expect(world.table(TiledData).get("level").properties).toEqual({
      ...read,
      inner: read,
      list: [read],
    });
  });

  test("in JSON the project gives the members' types, and a colour is known without it", async () => {
    const map = json({ name: "it", properties: [lever] });
    const files = project({ name: "Lever", members: members.map((it) => ({ ...it, value: "" })) });
    const typed = (await playMap(map, { options, files })).world;
    expect(dataOf(typed, typed.named("it"))?.properties).toEqual({ lever: read });
    const { world } = await playMap(map);
    expect(dataOf(world, world.named("it"))?.properties).toMatchObject({
      lever: { glow: read.glow },
    });
  });

  test("defaults lie under what is written, nest, and start from the project's folder", async () => {
    const files = project(
      {
        name: "Lever",
        members: [
          { name: "sound", type: "file", value: "a.wav" },
          { name: "pulls", type: "int", value: 2 },
        ],
      },
      { name: "Element", type: "enum", values: ["fire", "ice"] },
      {
        name: "hazard",
        members: [
          { name: "damage", type: "int", value: 7 },
          { name: "element", type: "int", propertyType: "Element", value: 1 },
          { name: "lever", type: "class", propertyType: "Lever", value: { pulls: 3 } },
        ],
      },
    );
    const own = [{ name: "damage", type: "int", value: 9 }];
    const map = json({ name: "a", type: "hazard" }, { name: "b", type: "hazard", properties: own });
    const { world } = await playMap(map, {
      options: { ...options, unknown: "keep" },
      files,
      scene,
    });
    expect(world.read(world.named("a"), Hazard)).toMatchObject({ damage: 7, element: "ice" });
    expect(world.read(world.named("b"), Hazard).damage).toBe(9);
    expect(dataOf(world, world.named("a"))?.properties).toEqual({
      lever: { sound: "./a.wav", pulls: 3 },
    });
  });

  test("tiles and layers take their defaults, but not an object of another class than its tile's", async () => {
    const files = project(
      { name: "hazard", members: [{ name: "damage", type: "int", value: 7 }] },
      { name: "coin", members: [{ name: "radius", type: "float", value: 4 }] },
    );
    const prefabs = { ...scene.prefabs, coin: { components: { Circle: {} } } };
    const tiles = tileset('<tile id="0" type="hazard"/>');
    const map = tmx(
      tiles + layer([[1]], 'class="hazard"') + objects('<object gid="1" type="coin"/>'),
    );
    const setting = { options: { project: options.project }, files, scene: { ...scene, prefabs } };
    const { world } = await playMap(map, setting);
    expect(Array.from(world.query(Hazard), (id) => world.read(id, Hazard).damage)).toEqual([7, 7]);
    expect(world.read(world.only(Circle), Circle).radius).toBe(4);
  });

  test("an older project's file of object types counts, and need not exist", async () => {
    const files = { [options.project]: { objectTypesFile: "types.xml" } };
    const types =
      '<objecttypes><objecttype name="hazard"><property name="damage" type="int" default="6"/></objecttype></objecttypes>';
    const damageWith = async (more: object) => {
      const { world } = await playMap(json({ type: "hazard" }), {
        options,
        files: { ...files, ...more },
        scene,
      });
      return world.read(world.only(Hazard), Hazard).damage;
    };
    expect([await damageWith({ "types.xml": types }), await damageWith({})]).toEqual([6, 1]);
  });

  test("a class may hold itself, but not double without end", async () => {
    const holding = (name: string, inner: string) => ({
      name,
      members: ["a", "b"].map((name) => ({ name, type: "class", propertyType: inner, value: {} })),
    });
    const map = json({ name: "it", properties: [{ ...lever, value: {} }] });
    const { world } = await playMap(map, { options, files: project(holding("Lever", "Lever")) });
    expect(dataOf(world, world.named("it"))?.properties).toEqual({ lever: { a: {}, b: {} } });
    const doubling = Array.from({ length: 30 }, (_, at) => holding(`c${at}`, `c${at + 1}`));
    await expect(playMap(map, { options, files: project(...doubling) })).rejects.toThrow(
      "limit of 10000 values",
    );
  });
});

test("JSON from before Tiled 1.2 gives its properties and tiles", async () => {
  const tiles = { 0: { type: "hazard" } };
  const sheet = { firstgid: 1, image: "tiles.png", tilewidth: 16, tileheight: 16, tiles };
  const map = {
    ...{
      version: 1,
      orientation: "orthogonal",
      width: 1,
      height: 1,
      tilewidth: 16,
      tileheight: 16,
    },
    properties: { glow: "#80ff0000" },
    propertytypes: { glow: "color" },
    tilesets: [{ ...sheet, tileproperties: { 0: { damage: 4 } } }],
    layers: [{ type: "tilelayer", width: 1, height: 1, data: [1] }],
  };
  const { world } = await playMap(map, { scene });
  expect(world.read(world.only(Hazard), Hazard).damage).toBe(4);
  expect(world.table(TiledData).get("level").properties).toEqual({ glow: "#ff000080" });
});

test.each([
  { solid: "yes", layer: "front", opacity: 50, tint: "warm" },
  { frame: 3, layer: 1.5, tint: "#1 of 3", "Sprite.path": "a", "Sprite.width": "wide" },
  { frame: "idle", tint: "#ab", "Animation.clip": "walk", "Collider.partOf": "the boss" },
])('with "keep", a map may use our words for things of its own: %j', async (words) => {
  const object = `<object gid="1">${properties({ ...words, next: ["object", 9] })}</object>`;
  const map = tmx(
    `${tileset()}<objectgroup>${properties({ layer: "top" })}${object}</objectgroup>`,
  );
  const { world } = await playMap(map, { options: { unknown: "keep" } });
  expect(dataOf(world, world.only(Sprite))?.properties).toEqual({ ...words, next: null });
});

test('with "keep", a name still sets its field if the row or the entity comes later', async () => {
  const wanted = properties({ frame: "level/cave/3", "Collider.partOf": "door", state: "idle" });
  const list = [`<object name="a" gid="1">${wanted}</object>`, '<object name="door" gid="4"/>'];
  const unfit = `<object gid="2">${properties({ frame: "idle" })}</object>`;
  const map = tmx(tileset() + objects(...list, unfit));
  const { world } = await playMap(map, { options: { unknown: "keep" } });
  const frames = Array.from(world.query(Sprite), (id) => world.read(id, Sprite).frame);
  expect(frames).toEqual(["level/cave/3", "level/cave/3", "level/cave/1"]);
  expect(world.read(world.named("a"), Collider).partOf).toBe(world.named("door"));
  expect(dataOf(world, world.named("a"))?.properties).toEqual({ state: "idle" });
});

test.each(["collision", "physics"])(
  'with "keep" and %s, what does not fit the colliders of a layer or a tile is data',
  async (plugin) => {
    const ofLayer = { oneWay: "up", layers: "walls", "Collider.bounce": 1, friction: "icy" };
    const tiles = tileset(`<tile id="0">${properties({ trigger: "alarm", mask: 2 })}</tile>`);
    const ground = layer([[1]], "", properties({ solid: true, mask: 6, ...ofLayer }));
    const { world } = await playMap(tmx(tiles + ground), {
      options: { unknown: "keep" },
      scene: { plugins: [plugin, "tiled"] },
    });
    expect(dataOf(world, world.named("level/ground"))?.properties).toEqual(ofLayer);
    expect(dataOf(world, world.only(Sprite))?.properties).toEqual({ trigger: "alarm" });
  },
);

test("advice about a class names only the game's own prefabs", async () => {
  const map = tmx(
    tileset() + layer([[1]], "", properties({ solid: true })) + objects('<object type="door"/>'),
  );
  const messageWith = (more: object) =>
    playMap(map, { scene: more }).catch(({ message }) => message);
  expect(await messageWith({})).toContain(
    'None is defined. You can add "door": { "components": {} } to',
  );
  expect(await messageWith(scene)).toContain('Use "hazard". You can add');
});
