import type { World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Camera, Sprite } from "tickloom/components/graphics";
import { Cell, Wall } from "tickloom/components/grid";
import { Position, Rotation } from "tickloom/components/motion";
import { Scenery } from "tickloom/components/scenery";
import { TiledData, TiledObject } from "tickloom/components/tiled";
import { overlapping } from "tickloom/systems/collision";
import { findPath, gridOf } from "tickloom/systems/grid";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { play } from "../../support/play.ts";
import {
  FLIP_DIAGONAL,
  layer,
  objects,
  playMap,
  properties,
  spritesOf,
  tileset,
  tmx,
} from "./support.ts";

const ISOMETRIC = { orientation: "isometric", tilewidth: 32, width: 3, height: 3 };
const OBLIQUE = { orientation: "oblique", skewx: 8, skewy: -4, width: 3, height: 3 };
const SHAPES = [
  ISOMETRIC,
  OBLIQUE,
  ...["x", "y"].flatMap((staggeraxis) =>
    ["odd", "even"].flatMap((staggerindex) => [
      { orientation: "staggered", staggeraxis, staggerindex },
      { orientation: "hexagonal", staggeraxis, staggerindex, hexsidelength: 8 },
    ]),
  ),
];
const SOLID = properties({ solid: true });
const onGrid = { options: { grid: true }, scene: { plugins: ["grid", "tiled"] } };
const chunk = (x: number, y: number, cells: string, content = "") =>
  `<layer name="ground">${content}<data encoding="csv"><chunk x="${x}" y="${y}" width="3" height="3">${cells}</chunk></data></layer>`;

/** An object's corners in the map's pixels. */
function cornersOf(world: World, name: string) {
  const id = world.named(name);
  const at = world.read(id, Position);
  const { points = [] } = world.table(TiledData).get(world.read(id, TiledObject).data ?? "");
  return points.map(({ x, y }) =>
    [at.x + x, 0 - at.y - y].map((n) => Math.round(n * 100) / 100 + 0),
  );
}

test("an oblique map's tiles stand on the bottom left corners of their cells, in its render order", async () => {
  const rows = [
    [1, 2, 0],
    [3, 0, 0],
    [0, 0, 0],
  ];
  const { world } = await playMap(
    tmx(tileset() + layer(rows), { ...OBLIQUE, renderorder: "left-up" }),
  );
  expect(spritesOf(world)).toEqual(["2 at 24,-24", "1 at 32,-4", "0 at 16,-8"]);
  expect(world.read(Camera)).toMatchObject({ x: 36, y: -18, width: 72, height: 60 });
});

test("only a hexagonal map's tiles are turned by the last two flags", async () => {
  const content = tileset() + layer([[1 + FLIP_DIAGONAL + 0x1000_0000]]);
  const { world } = await playMap(tmx(content, { orientation: "hexagonal", width: 1, height: 1 }));
  expect(spritesOf(world)).toEqual(["0 at 8,-8"]);
  expect(world.read(world.only(Sprite), Rotation).angle).toBeCloseTo(-Math.PI);
  const square = await playMap(tmx(content, { orientation: "staggered", width: 1, height: 1 }));
  expect(spritesOf(square.world)).toEqual(["0d at 8,-8"]);
});

describe("objects", () => {
  const shapes = objects(
    '<object name="point" x="16" y="0"><point/></object>',
    '<object name="box" x="16" y="0" width="16" height="32"/>',
    '<object name="turned" x="16" y="0" width="16" height="16" rotation="90"/>',
    '<object name="line" x="16" y="16"><polyline points="0,0 16,0 16,16"/></object>',
    '<object name="pond" x="0" y="0" width="32" height="32"><ellipse/></object>',
    '<object name="pill" x="0" y="0" width="48" height="16"><capsule/></object>',
    '<object name="sign" x="16" y="0" width="40" height="10"><text>Hi</text></object>',
    '<object name="tile" gid="1" x="16" y="16" width="16" height="16"/>',
  );
  const placeOf = (world: World, name: string) =>
    Object.values(world.read(world.named(name), Position));

  test("lie on an isometric map's ground, while tiles and text stay upright", async () => {
    const { world } = await playMap(tmx(tileset() + shapes, ISOMETRIC));
    const places = ["point", "box", "sign", "tile"].map((name) => placeOf(world, name));
    expect(places).toEqual([
      [64, -8],
      [56, -20],
      [64, -8],
      [48, -8],
    ]);
    expect(cornersOf(world, "box")).toEqual([
      [64, 8],
      [80, 16],
      [48, 32],
      [32, 24],
    ]);
    expect(cornersOf(world, "turned")).toEqual([
      [64, 8],
      [56, 24],
      [48, 8],
      [56, -8],
    ]);
    expect(cornersOf(world, "line")).toEqual([
      [48, 16],
      [64, 24],
      [48, 32],
    ]);
    for (const [x, y] of cornersOf(world, "pond"))
      expect(Math.hypot(x - 48, 2 * (y - 16))).toBeCloseTo(16 * Math.SQRT2, 1);
    expect(cornersOf(world, "pill")).toContainEqual([88, 28]);
  });

  test("are sheared with an oblique map", async () => {
    const { world } = await playMap(tmx(tileset() + shapes, OBLIQUE));
    expect(["point", "tile"].map((name) => placeOf(world, name))).toEqual([
      [16, 4],
      [32, -4],
    ]);
    expect(cornersOf(world, "box")).toEqual([
      [16, -4],
      [32, -8],
      [48, 24],
      [32, 28],
    ]);
  });

  test("that move get the box around the shape that the slant has made", async () => {
    const crab = objects('<object name="crab" type="crab" x="16" y="0" width="16" height="16"/>');
    const scene = { prefabs: { crab: { components: { Collider: {} } } } };
    const { world } = await playMap(tmx(crab, ISOMETRIC), { scene });
    const box = { width: 32, height: 16, offsetX: 0, offsetY: 0 };
    expect(world.read(world.named("crab"), Collider)).toMatchObject(box);
  });

  test("are drawn from the top of the picture down", async () => {
    const two = objects('<object gid="1" x="40" y="1"/>', '<object gid="2" x="1" y="8"/>');
    const { world } = await playMap(tmx(tileset() + two, ISOMETRIC));
    expect(spritesOf(world).map((sprite) => sprite[0])).toEqual(["1", "0"]);
  });

  test("fill the cells under them on a grid, and a tall one takes the cell of its foot", async () => {
    const content = objects(
      `<object x="16" y="0" width="16" height="32">${SOLID}</object>`,
      '<object name="tree" gid="1" x="48" y="48" width="32" height="64"/>',
    );
    const { world } = await playMap(tmx(tileset() + content, ISOMETRIC), onGrid);
    const cellOf = (id: number) => Object.values(world.read(id, Cell));
    expect(Array.from(world.query(Wall), cellOf)).toEqual([
      [1, 0],
      [1, 1],
    ]);
    expect(cellOf(world.named("tree"))).toEqual([2, 2]);
    expect(world.read(world.named("tree"), Sprite)).toMatchObject({ pivotX: 0.5, pivotY: 0.125 });
  });
});

describe.each(SHAPES)("a map of %j", (shape) => {
  const cells = "1,1,1, 1,1,1, 1,1,1";
  const fitted = tileset("", 'firstgid="1" tilerendersize="grid"');

  test("has its grid's cells under its tiles, wherever an infinite one starts", async () => {
    const map = tmx(fitted + chunk(-3, 5, cells), { ...shape, infinite: 1 });
    const options = { grid: true, scale: 2, left: 7, top: -9 };
    const { world } = await playMap(map, { ...onGrid, options });
    const grid = gridOf(world);
    // Tiled stands an oblique tile on the corner of its cell, and not round its middle.
    const [dx, dy] = shape === OBLIQUE ? [8, -4] : [0, 0];
    const centres = Array.from({ length: 9 }, (_, at) => grid.centreOf(at % 3, Math.floor(at / 3)));
    const expected = centres.map(({ x, y }) => `0 at ${x + dx},${y + dy}`);
    expect(spritesOf(world).sort()).toEqual(expected.sort());
  });

  test("gives a solid tile the outline of its cell", async () => {
    const map = tmx(
      tileset() + chunk(0, 0, "1,0,0, 0,0,0, 0,0,1") + chunk(0, 0, "0,0,0, 0,1,0, 0,0,0", SOLID),
      { ...shape, infinite: 1 },
    );
    const grid = gridOf((await playMap(map, onGrid)).world);
    const { world } = await playMap(map);
    const centre = grid.centreOf(1, 1);
    const corners = grid.cornersOf(1, 1);
    const hits = (share: number) =>
      corners.flatMap((corner, at) => {
        const next = corners[(at + 1) % corners.length];
        const [x, y] = [(corner.x + next.x) / 2 - centre.x, (corner.y + next.y) / 2 - centre.y];
        return [...overlapping(world, { x: centre.x + x * share, y: centre.y + y * share })];
      });
    expect([hits(0.95).length, hits(1.05).length]).toEqual([corners.length, 0]);
  });
});

test("a shape on a tileset's isometric grid lies at the foot of its tile", async () => {
  const shape =
    '<grid orientation="isometric" width="16" height="8"/><tile id="0"><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile>';
  const { world } = await playMap(
    tmx(tileset(shape) + layer([[1]]), {
      ...ISOMETRIC,
      tilewidth: 16,
      tileheight: 8,
      width: 1,
      height: 1,
    }),
  );
  const hits = [
    [8, -1],
    [1, -4],
    [8, -7],
    [2, -1],
    [8, 1],
  ].map(([x, y]) => overlapping(world, { x, y }).length);
  expect(hits).toEqual([1, 1, 1, 0, 0]);
});

describe("scenery", () => {
  test("has no entity for a plain tile or wall, and paths still go round the walls", async () => {
    const walls = layer(
      [
        [0, 0, 0],
        [1, 1, 0],
        [0, 0, 0],
      ],
      "",
      SOLID,
    );
    const engine = await playMap(tmx(tileset() + walls, ISOMETRIC), {
      ...onGrid,
      options: { grid: true, scenery: true },
    });
    const { world } = engine;
    expect([Sprite, Wall, Scenery].map((it) => world.query(it).length)).toEqual([0, 0, 1]);
    const way = () => findPath(world, { column: 0, row: 0 }, { column: 0, row: 2 });
    expect(way()).toHaveLength(6);
    // A wall that comes and goes in the same cell leaves the fixed one standing.
    engine.edit((world) => world.spawn(Cell({ column: 0, row: 1 }), Wall()));
    expect(way()).toHaveLength(6);
    engine.edit((world) => world.despawn(world.only(Wall)));
    expect(way()).toHaveLength(6);
  });

  test.each([
    ["isometric", 316, 316 * 316, []],
    ["isometric", 317, 0, []],
    ["orthogonal", 317, 317 * 317, [[expect.stringMatching(/100489 tiles.*"scenery": true/)]]],
  ])(
    "by default, a map that is %s with %i tiles a side has %i as entities",
    async (orientation, side, count, warnings) => {
      const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
      onTestFinished(() => warn.mockRestore());
      const rows = Array(side).fill(Array(side).fill(1));
      const { world } = await playMap(
        tmx(tileset() + layer(rows), { orientation, width: side, height: side }),
      );
      expect(world.query(Sprite)).toHaveLength(count);
      expect(warn.mock.calls).toEqual(warnings);
    },
  );

  const RAGGED = [
    [...Array(17).fill(1), 2, 0, 3],
    [0, 1, 0, 1, 2, ...Array(15).fill(0)],
    [0, 1, 0, 1, 0, ...Array(15).fill(0)],
  ];
  const MASS = Array.from({ length: 20 }, (_, row) => [row % 2, ...Array(19).fill(1)]);

  test.each([
    [6, RAGGED, { solid: true }],
    [22, MASS, { solid: true }],
    [40, MASS, { solid: true, oneWay: true }],
  ])(
    "joins solid tiles into %i colliders, which cover what they did",
    async (count, rows, fields) => {
      const size = { width: 20, height: rows.length };
      const map = tmx(tileset() + layer(rows, "", properties(fields)), size);
      const { world } = await playMap(map, { options: { scenery: true } });
      expect(world.query(Collider)).toHaveLength(count);
      for (const inset of [0.1, 15.9]) {
        const hitsAt = (column: number, row: number) =>
          overlapping(world, { x: column * 16 + inset, y: -row * 16 - inset }).length;
        const hits = rows.map((cells, row) => cells.map((_, column) => hitsAt(column, row)));
        expect(hits).toEqual(rows.map((cells) => cells.map(Math.sign)));
      }
    },
  );

  test("written by hand is refused if it names what is not there", async () => {
    const wood = {
      looks: [{ frame: "oak", width: 1, height: 1 }],
      runs: [{ x: 0, y: 0, tiles: [2] }],
    };
    const entities = [{ components: { Scenery: { data: "wood" } } }];
    const loading = play({ plugins: ["scenery"], tables: { SceneryData: { wood } }, entities });
    await expect(loading).rejects.toThrow(
      /unknown frame "oak"[\s\S]*a tile is 2, but its looks go from 1 to 1/,
    );
  });
});
