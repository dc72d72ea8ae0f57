import {
  array,
  bool,
  colour,
  defineComponent,
  defineEnum,
  definePlugin,
  entity as entityField,
  f32,
  i32,
  list,
  oneOf,
  row,
  text,
} from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Frames, Sprite } from "tickloom/components/graphics";
import { LdtkData, LdtkObject } from "tickloom/components/ldtk";
import { Position } from "tickloom/components/motion";
import { NineSlice } from "tickloom/components/nine-slice";
import { RepeatingSprite } from "tickloom/components/repeating";
import { describe, expect, test } from "vitest";
import { play } from "../../support/play.ts";
import { blank } from "../tiled/support.ts";
import {
  boxesOf,
  entities,
  entity,
  fields,
  hostOf,
  keptBy,
  level,
  playLayers,
  playProject,
  project,
  rect,
  spriteOf,
} from "./support.ts";

const KEEP = { options: { unknown: "keep" } } as const;
const withPrefab = (components: object) => ({ scene: { prefabs: { door: { components } } } });

describe("an entity", () => {
  test("is its prefab, at the middle of the box that its pivot and size give", async () => {
    const definition = { resizableY: true, tags: ["heavy"] };
    const door = entity("Door", 24, 32, { __pivot: [0.5, 1], width: 12, height: 32, definition });
    const layer = entities([door], { __pxTotalOffsetX: 2 });
    const world = await playLayers([layer], withPrefab({ Collider: { width: 3 } }));
    expect(boxesOf(world)).toEqual(["12x32 at 26,-16"]);
    expect(world.read(world.named("Door"), LdtkObject)).toEqual({
      name: "Door",
      class: "door",
      iid: "Door-24-32",
      tags: ["heavy"],
      width: 12,
      height: 32,
      pivotX: 0,
      pivotY: -16,
      data: null,
    });
    expect(world.query(Sprite)).toHaveLength(0);
  });

  test("that cannot be resized gives its size only to a prefab with none of its own", async () => {
    const layers = [entities([entity("Door", 0, 0)])];
    expect(boxesOf(await playLayers(layers, withPrefab({ Collider: {} })))).toEqual([
      "16x16 at 8,-8",
    ]);
    expect(boxesOf(await playLayers(layers, withPrefab({ Collider: { width: 3 } })))).toEqual([
      "3x1 at 8,-8",
    ]);
  });

  test("that is round has a round collider", async () => {
    const round = entity("Door", 0, 0, { definition: { renderMode: "Ellipse" } });
    const world = await playLayers([entities([round])], withPrefab({ Collider: {} }));
    expect(world.read(world.only(Collider), Collider).radius).toBe(8);
  });

  test("with no prefab and no picture is drawn as a shape of its colour", async () => {
    const tilesets = [{ uid: 1, identifier: "Icons", relPath: null, tileGridSize: 16 }];
    const layer = entities([entity("Door", 0, 0, { __tile: rect(0, 0), __smartColor: "#123456" })]);
    const { world } = await playProject(project([level("A", [layer])], { tilesets }), KEEP);
    expect(spriteOf(world)).toMatchObject({ frame: "world/Door #123456 16x16/0", width: 16 });
  });

  const drawn = (tileRenderMode: string, more = {}) => {
    const definition = { tileRenderMode, pivotY: 1, ...more };
    const door = entity("Door", 0, 8, { width: 32, height: 8, __tile: rect(16, 0), definition });
    return playLayers([entities([door])], withPrefab({}));
  };

  test.each([
    ["Stretch", "32x8 from 0,0 of 16,0,16,16"],
    ["FitInside", "8x8 from 0,0 of 16,0,16,16"],
    ["Cover", "32x8 from 0,0 of 16,12,16,4"],
    ["FullSizeCropped", "16x8 from 0,0 of 16,8,16,8"],
    ["FullSizeUncropped", "16x16 from 0,8 of 16,0,16,16"],
  ])("shows its tile in the mode %s", async (mode, expected) => {
    const world = await drawn(mode);
    const { frame, width, height, pivotX, pivotY } = spriteOf(world);
    const { x, y } = world.read(world.only(Sprite), Position);
    const cut = world.table(Frames).get(frame as string);
    const corner = [x - pivotX * width, y + (1 - pivotY) * height];
    expect(`${width}x${height} from ${corner} of ${[cut.x, cut.y, cut.width, cut.height]}`).toBe(
      expected,
    );
  });

  test("repeats or slices its tile, with the plugin that draws that", async () => {
    const repeated = await drawn("Repeat");
    expect(repeated.read(repeated.named("Door"), RepeatingSprite)).toMatchObject({
      width: 32,
      tileWidth: 16,
    });
    const sliced = await drawn("NineSlice", { nineSliceBorders: [1, 2, 3, 4] });
    expect(sliced.read(sliced.named("Door"), NineSlice)).toMatchObject({
      top: 1,
      right: 2,
      bottom: 3,
      left: 4,
      width: 32,
    });
  });

  test("keeps a middle between borders that meet", async () => {
    const world = await drawn("NineSlice", { nineSliceBorders: [8, 8, 8, 8] });
    const { left, right, top, bottom } = world.read(world.named("Door"), NineSlice);
    expect([left, right, top, bottom]).toEqual([8, 7, 8, 7]);
  });

  test("leaves the drawing to a prefab that draws", async () => {
    const layer = entities([entity("Door", 0, 0, { __tile: rect(0, 0) })]);
    expect((await playLayers([layer], withPrefab({ Circle: {} }))).query(Sprite)).toHaveLength(0);
  });
});

describe("fields", () => {
  const Mood = defineEnum(["calm", "veryAngry"]);
  const Guard = defineComponent("Guard", {
    hitPoints: i32(7),
    isAwake: bool(),
    mood: oneOf(Mood),
    moods: list(oneOf(Mood)),
    coat: colour(),
    speech: text(),
    badge: row(Frames),
    friend: entityField(),
    friends: list(entityField()),
    exit: text(),
    homeX: f32(),
    homeY: f32(),
    routeX: list(f32()),
    routeY: list(f32()),
    post: array(f32(), 2),
  });
  const near = { entityIid: "Door-48-0", levelIid: "iid-A" };
  const far = { entityIid: "Door-0-0", levelIid: "iid-B" };
  const cell = (cx: number, cy: number) => ({ cx, cy });

  async function guardWith(
    values: Parameters<typeof fields>[0],
    unknown: "keep" | "refuse" = "refuse",
  ) {
    const a = level(
      "A",
      [entities([entity("Guard", 0, 0, fields(values)), entity("Door", 48, 0)])],
      fields({ music: ["FilePath", "a.ogg"] }),
    );
    const data = project([a, level("B", [entities([entity("Door", 0, 0)])])]);
    const prefabs = { Guard: { components: { Guard: {} } }, door: {} };
    const host = hostOf(data, {
      options: { project: "maps/world.ldtk", unknown },
      files: { "maps/tiles.png": blank(32, 32) },
      scene: { plugins: ["ldtk", "guards"], prefabs },
    });
    const guards = definePlugin({ name: "guards", components: [Guard] });
    const { world } = await play("game.scene.json", {
      host: { ...host, plugins: { ...host.plugins, guards } },
    });
    return { world, guard: world.read(world.only(Guard), Guard) };
  }

  test("set the prefab's, however they are capitalised", async () => {
    const { guard } = await guardWith({
      Hit_points: ["Int", 3],
      isAwake: ["Bool", true],
      mood: ["LocalEnum.Mood", "Very_angry"],
      moods: ["Array<ExternEnum.Mood>", ["VeryAngry", null]],
      coat: ["Color", "#FF8000"],
      speech: ["Multilines", "Halt!\nWho goes?"],
      badge: ["Tile", rect(0, 16, 32, 16)],
    });
    expect(guard).toMatchObject({
      hitPoints: 3,
      isAwake: true,
      mood: "veryAngry",
      moods: ["veryAngry", "calm"],
      coat: expect.stringMatching(/^#ff8000/),
      speech: "Halt!\nWho goes?",
      badge: "world/Cave/0,16,32,16",
    });
  });

  test("that are unset leave the prefab's values", async () => {
    const { guard } = await guardWith({
      hitPoints: ["Int", null],
      home: ["Point", null],
      friend: ["EntityRef", null],
    });
    expect(guard).toMatchObject({ hitPoints: 7, homeX: 0, friend: 0 });
  });

  test("name a component with an underscore, and the entity with `name`", async () => {
    const { world } = await guardWith({
      Collider_trigger: ["Bool", true],
      name: ["String", "Otto"],
    });
    expect(world.read(world.named("Otto"), Collider).trigger).toBe(true);
  });

  test("give points as the middles of their cells", async () => {
    const { guard } = await guardWith({
      home: ["Point", cell(1, 0)],
      route: ["Array<Point>", [cell(0, 1), cell(3, 1)]],
      post: ["Point", cell(2, 1)],
    });
    expect(guard).toMatchObject({
      homeX: 24,
      homeY: -8,
      routeX: [8, 56],
      routeY: [-24, -24],
      post: [40, -24],
    });
  });

  test("refer to entities of this level, and give the address of any", async () => {
    const { world, guard } = await guardWith({
      friend: ["EntityRef", near],
      friends: ["Array<EntityRef>", [far, near]],
      exit: ["EntityRef", far],
    });
    const door = world.named("Door");
    expect(guard).toMatchObject({ friend: door, friends: [0, door], exit: "B#Door-0-0" });
  });

  test('that are lost references, or only look like ours, pass with "keep"', async () => {
    const to = { entityIid: "gone", levelIid: "?" };
    const written = fields({ to: ["EntityRef", to], Text_size: ["String", "big"] });
    const layer = entities([entity("Door", 0, 0, written)]);
    const world = await playLayers([layer], { options: { unknown: "keep" } });
    expect(keptBy(world, "Door")).toEqual({ to: null, "Text.size": "big" });
  });

  test("that set nothing are kept, as are the level's", async () => {
    const { world } = await guardWith(
      {
        loot: ["Array<LocalEnum.Item>", ["Gold"]],
        path: ["Array<Point>", [cell(0, 0)]],
        links: ["Array<EntityRef>", [near, far]],
        frame: ["Int", 3],
        nothing: ["String", null],
      },
      "keep",
    );
    expect(keptBy(world, "Guard")).toEqual({
      loot: ["Gold"],
      path: [{ x: 8, y: -8 }],
      links: ["Door", "B#Door-0-0"],
      frame: 3,
      nothing: null,
    });
    expect(world.table(LdtkData).get("world").properties).toEqual({ music: "./maps/a.ogg" });
  });
});
