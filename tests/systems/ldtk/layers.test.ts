import { Collider } from "tickloom/components/collision";
import { Camera, Frames, Images, Sprite } from "tickloom/components/graphics";
import { Cell, Grid, Wall } from "tickloom/components/grid";
import { Parallax } from "tickloom/components/layers";
import { LdtkObject } from "tickloom/components/ldtk";
import { Position } from "tickloom/components/motion";
import { RepeatingSprite } from "tickloom/components/repeating";
import { gridOf } from "tickloom/systems/grid";
import { intGridAt } from "tickloom/systems/ldtk";
import { describe, expect, test } from "vitest";
import { blank, spritesOf } from "../tiled/support.ts";
import {
  boxesOf,
  entities,
  entity,
  intGrid,
  level,
  playLayers,
  playProject,
  project,
  spriteOf,
  TILESET,
  tile,
  tiles,
} from "./support.ts";

describe("tiles", () => {
  test("keep their order, flips and opacity when stacked, and lie off the grid if told to", async () => {
    const list = [tile(3, 0, 0), tile(1, 0, 0, { f: 1, a: 0.5 }), tile(3, 21, 13, { f: 3 })];
    const world = await playLayers([tiles(list, { __opacity: 0.5 })]);
    expect(spritesOf(world)).toEqual(["3 at 8,-8", "1x at 8,-8", "3xy at 29,-21"]);
    expect([0, 1].map((index) => spriteOf(world, index).opacity)).toEqual([0.5, 0.25]);
    expect(spriteOf(world).frame).toBe("world/Cave/3");
  });

  test("follow their layer's offset, and the key's scale and origin", async () => {
    const layer = tiles([tile(0, 16, 0)], { __pxTotalOffsetX: 3, __pxTotalOffsetY: -2 });
    const world = await playLayers([layer], { options: { scale: 2, left: 100, top: 50 } });
    expect(spritesOf(world)).toEqual(["0 at 154,38"]);
    expect(spriteOf(world).width).toBe(32);
  });

  test("larger than their layer's cells are placed by its pivot", async () => {
    const definition = { tilePivotX: 0.5, tilePivotY: 1 };
    const world = await playLayers([tiles([tile(0, 8, 16)], { __gridSize: 8, definition })]);
    expect(spritesOf(world)).toEqual(["0 at 12,-16"]);
  });

  test("are numbered past padding and spacing, and cut short by the picture's edge", async () => {
    const tilesets = [{ ...TILESET, padding: 1, spacing: 2 }];
    const layer = tiles([
      { px: [0, 0], src: [19, 1] },
      { px: [16, 0], src: [19, 1], f: 1 },
    ]);
    const { world } = await playProject(project([level("A", [layer])], { tilesets }));
    expect(spritesOf(world)).toEqual(["1 at 6.5,-8", "1x at 25.5,-8"]);
    expect(world.table(Frames).get("world/Cave/1")).toMatchObject({ x: 19, width: 13, height: 16 });
  });

  test("with a tag are solid if it is listed, and become the prefab that it names", async () => {
    const enumTags = [
      { enumValueId: "Wall", tileIds: [1] },
      { enumValueId: "Spikes", tileIds: [2] },
    ];
    const layer = tiles([tile(0, 0, 0), tile(1, 16, 0), tile(2, 32, 0)]);
    const { world } = await playProject(
      project([level("A", [layer])], { tilesets: [{ ...TILESET, enumTags }] }),
      {
        options: { layers: { Tiles: { solid: ["Wall"] } } },
        scene: { prefabs: { spikes: { components: { Collider: { trigger: true } } } } },
      },
    );
    expect(boxesOf(world).sort()).toEqual(["16x16 at 24,-8", "16x16 at 40,-8"]);
    const spikes = world.query(Collider).filter((id) => world.read(id, Collider).trigger);
    expect(Array.from(spikes, (id) => world.read(id, LdtkObject).class)).toEqual(["spikes"]);
  });

  test("read only the pictures that the level uses", async () => {
    const tilesets = [TILESET, { ...TILESET, uid: 2, identifier: "Other", relPath: "no.aseprite" }];
    const { world } = await playProject(
      project([level("A", [tiles([tile(0, 0, 0)])])], { tilesets }),
    );
    expect(world.table(Images).names).toEqual(["world/Cave"]);
  });

  test("from the editor's own icons are plain squares, while an entity keeps its marker", async () => {
    const tilesets = [{ ...TILESET, relPath: null, embedAtlas: "LdtkIcons", pxHei: 32 }];
    const door = entity("Door", 0, 0, { __tile: { tilesetUid: 1, x: 0, y: 0, w: 16, h: 16 } });
    const layers = [entities([door]), tiles([tile(3, 16, 0)])];
    const { world } = await playProject(project([level("A", layers)], { tilesets }), {
      options: { unknown: "keep" },
    });
    const frames = Array.from(world.query(Sprite), (id) => world.read(id, Sprite).frame);
    expect(frames.sort()).toEqual(["world/Cave/3", "world/Door #00ff00 16x16/0"]);
    expect(world.table(Images).get("world/Cave").file).toMatch(/^data:image\/svg/);
  });

  test("of an Aseprite tileset come from the PNG beside it", async () => {
    const tilesets = [{ ...TILESET, relPath: "tiles.aseprite" }];
    const { world } = await playProject(
      project([level("A", [tiles([tile(0, 0, 0)])])], { tilesets }),
    );
    expect(world.table(Images).get("world/Cave").file).toBe("./tiles.png");
  });
});

describe("layers", () => {
  const three = [
    tiles([tile(0, 0, 0)], {}, "Front"),
    entities([]),
    tiles([tile(1, 0, 0)], {}, "Back"),
  ];
  const depths = (world: Awaited<ReturnType<typeof playLayers>>) =>
    Array.from(world.query(Sprite), (id) => world.read(id, Sprite)).map(
      ({ frame, layer }) => `${frame?.at(-1)}: ${layer}`,
    );

  test("are drawn around the lowest layer of entities, unless the key says otherwise", async () => {
    expect(depths(await playLayers(three))).toEqual(["1: -10", "0: 10"]);
    const layers = { Front: { layer: 3 }, Back: { visible: false } };
    expect(depths(await playLayers(three, { options: { layers } }))).toEqual(["0: 3"]);
  });

  test.each([
    // The editor draws a point at `camera * factor + point * scale`, less half the level if unscaled.
    { parallaxScaling: true, at: (camera: number) => camera * 0.25 + 24 * 0.75, width: 12 },
    { parallaxScaling: false, at: (camera: number) => (camera - 32) * 0.25 + 24, width: 16 },
  ])(
    "scroll as in the editor, with scaling $parallaxScaling",
    async ({ parallaxScaling, at, width }) => {
      const definition = { parallaxFactorX: 0.25, parallaxScaling };
      const world = await playLayers([tiles([tile(0, 16, 0)], { definition })]);
      const id = world.only(Sprite);
      const { x, y, originX } = world.read(id, Parallax);
      for (const camera of [0, 100])
        expect(world.read(id, Position).x + (camera - originX) * (1 - x)).toBe(at(camera));
      expect([y, spriteOf(world).width]).toEqual([1, width]);
    },
  );

  test("the camera frames a level that ends inside a cell, on its colour", async () => {
    const { world } = await playProject(project([level("A", [tiles([])], { pxWid: 70 })]));
    expect(world.read(Camera)).toMatchObject({ x: 35, y: -16, width: 70, height: 32 });
    expect(world.read(Camera).background).toMatch(/^#102030/);
  });

  test("a background image is cropped and scaled, under every layer", async () => {
    const __bgPos = { topLeftPx: [4, 0], scale: [2, 2], cropRect: [0, 2.5, 20, 16] };
    const data = project([level("A", [tiles([])], { bgRelPath: "art/sky.png", __bgPos })]);
    const { world } = await playProject(data, { files: { "art/sky.png": blank(20, 21) } });
    const { frame, width, height, pivotX, pivotY, layer } = spriteOf(world);
    expect([width, height, -pivotX * width, pivotY, layer]).toEqual([
      40,
      32,
      expect.closeTo(4),
      1,
      -20,
    ]);
    expect(world.table(Frames).get(frame as string)).toMatchObject({ y: 2.5, height: 16 });
  });

  test("a background image repeats from its pivot", async () => {
    const __bgPos = { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 10, 10] };
    const more = { bgRelPath: "sky.png", bgPos: "Repeat", bgPivotX: 1, bgPivotY: 0, __bgPos };
    const { world } = await playProject(project([level("A", [], more)]), {
      files: { "sky.png": blank(10, 10) },
    });
    expect(world.read(world.only(RepeatingSprite), RepeatingSprite)).toMatchObject({
      width: 64,
      height: 32,
      tileWidth: 10,
      offsetX: 54,
      offsetY: 0,
    });
  });
});

describe("IntGrid values", () => {
  const ROWS = [
    [0, 0, 2, 0],
    [1, 0, 0, 0],
  ];
  const [WATER, ROCK] = ["16x16 at 40,-8", "16x16 at 8,-24"];

  test.each([
    [undefined, [WATER, ROCK]],
    [false, []],
    [["rock"], [ROCK]],
    [[1], [ROCK]],
    [["liquids"], [WATER]],
  ])("collide as parts of their layer, with solid: %j", async (solid, boxes) => {
    const world = await playLayers([intGrid(ROWS)], { options: { layers: { Ground: { solid } } } });
    expect(boxesOf(world)).toEqual(boxes);
    for (const id of world.query(Collider))
      expect(world.read(id, Collider).partOf).toBe(world.named("world/Ground"));
  });

  test("are drawn in their colours, unless rules draw the layer or it is hidden", async () => {
    const world = await playLayers([intGrid(ROWS)]);
    expect(spritesOf(world)).toEqual(["0 at 40,-8", "0 at 8,-24"]);
    expect(decodeURIComponent(world.table(Images).get("world/#0000ff").file)).toContain("#0000ff");
    const ruled = intGrid(ROWS, { __tilesetDefUid: 1, autoLayerTiles: [tile(2, 0, 16)] });
    expect(spritesOf(await playLayers([ruled]))).toEqual(["2 at 8,-24"]);
    const hidden = await playLayers([intGrid(ROWS, { visible: false })]);
    expect([spritesOf(hidden), boxesOf(hidden)]).toEqual([[], [WATER, ROCK]]);
  });

  test("become the prefab that they name, whose collider fills the cell", async () => {
    const prefabs = { water: { components: { Collider: { trigger: true } } } };
    const world = await playLayers([intGrid(ROWS, { __gridSize: 8 })], { scene: { prefabs } });
    expect(boxesOf(world).sort()).toEqual(["8x8 at 20,-4", "8x8 at 4,-12"]);
    expect(world.query(Collider).filter((id) => world.read(id, Collider).trigger)).toHaveLength(1);
  });

  test("can be read at any point, in layers of different sizes", async () => {
    const fine = intGrid([[0, 2]], { __gridSize: 4, __pxTotalOffsetX: 1 }, "Fine");
    const world = await playLayers([fine, intGrid(ROWS)]);
    const at = (layer: string, ...points: number[][]) =>
      points.map(([x, y]) => intGridAt(world, layer, x, y));
    expect(at("Ground", [40, -8], [0, -16], [-1, -8], [70, -8], [8, -40])).toEqual([2, 1, 0, 0, 0]);
    expect(at("Fine", [4.5, -1], [5, -1])).toEqual([0, 2]);
    expect(() => at("Grund", [0, 0])).toThrow('Did you mean "Ground"?');
  });

  test("make a grid of the smallest cells, with walls and entities on it", async () => {
    const tall = entity("Hero", 28, 16, { definition: { height: 40, pivotX: 0.5, pivotY: 1 } });
    const layers = [
      entities([tall]),
      intGrid([[0, 0, 0, 2]], { __gridSize: 8 }, "Fine"),
      intGrid(ROWS),
    ];
    const world = await playLayers(layers, {
      options: { grid: true, layers: { Ground: { solid: ["rock"] } } },
      scene: { plugins: ["grid", "ldtk"], prefabs: { hero: {} } },
    });
    expect(world.read(Grid)).toMatchObject({ width: 8, height: 4, cellWidth: 8 });
    const picture = [0, 1, 2, 3].map((row) =>
      Array.from({ length: 8 }, (_, column) =>
        gridOf(world).isOpen(column, row) ? "." : "#",
      ).join(""),
    );
    expect(picture).toEqual(["...#....", "........", "##......", "##......"]);
    expect(world.read(world.named("Hero"), Cell)).toEqual({ column: 3, row: 1 });
    expect(world.has(world.named("Hero"), Wall)).toBe(false);
  });
});

test("a project from before 0.8 has its values, sizes and tiles in other keys", async () => {
  const ground = intGrid([[0, 0]], {
    intGridCsv: undefined,
    intGrid: [{ coordId: 1, v: 0 }],
    __tilesetDefUid: undefined,
    autoLayerTiles: [tile(1, 16, 0)],
    definition: { autoTilesetDefUid: 1, intGridValues: [{ identifier: null, color: "#000000" }] },
  });
  const coin = entity("Coin", 0, 0, {
    iid: undefined,
    __tile: { tilesetUid: 1, srcRect: [0, 16, 16, 16] },
  });
  const data = project([level("A", [entities([coin]), ground], { iid: undefined })], {
    jsonVersion: "0.5.2",
    worldLayout: undefined,
  });
  const { world } = await playProject(data, { options: { unknown: "keep" } });
  expect(spritesOf(world).sort()).toEqual(["1 at 24,-8", "2 at 8,-8"]);
  expect(boxesOf(world)).toEqual(["16x16 at 24,-8"]);
});

test("the limit on layers is for each level, and two levels of a project may share a scene", async () => {
  const layers = [entities([entity("Door", 0, 0)]), ...Array(599).fill(tiles([]))];
  const data = project([level("A", layers), level("B", layers)]);
  const together = await playProject(data, { options: { together: true, unknown: "keep" } });
  expect(together.world.query(LdtkObject)).toHaveLength(2);
  const ldtk = ["A", "B"].map((level) => ({ project: "world.ldtk", level, unknown: "keep" }));
  const { world } = await playProject(data, { scene: { ldtk } });
  expect([...world.query(Sprite)]).toEqual([world.named("Door"), world.named("world#2/Door")]);
});
