import { defineScene, readScene } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { buildGrid, type GridData, grid, type Placer } from "tickloom/systems/grid";
import { describe, expect, test } from "vitest";
import { hostWith, play } from "../../support/play.ts";
import { legend, playRows, prefabs, sceneOf } from "./support.ts";

const read = (data: GridData) => readScene(sceneOf(data), hostWith({}));
const build = (write: (place: Placer) => void) => buildGrid({ width: 4, height: 3 }, write);

async function cellsOf(write: (place: Placer) => void): Promise<string[]> {
  const { world } = await play(sceneOf(build(write)));
  return Array.from(world.query(Cell), (id) => Object.values(world.read(id, Cell)).join());
}

describe("rows", () => {
  test("any character that a reader sees as one is one cell", async () => {
    const symbols = ["🧱", "👨‍👩‍👧", "🇳🇴", "👍🏽", "é", "壁", "❤"];
    const typedOtherwise = `${symbols.slice(0, 4).join("")}e\u0301壁❤\ufe0f`;
    const meanings = Object.fromEntries(symbols.map((name) => [name, { name }]));
    const { world, cellOf } = await playRows([typedOtherwise], [], { legend: meanings });
    expect(symbols.map((name) => cellOf(world.named(name))[0])).toEqual([0, 1, 2, 3, 4, 5, 6]);
  });

  test("a character can stand for several things, or none", async () => {
    const { map } = await playRows(["*_ "], [], { legend: { "*": ["dot", "ghost"], _: null } });
    expect([0, 1, 2].map((column) => map.entitiesAt(column, 0).length)).toEqual([2, 0, 0]);
  });

  test("levels can share a legend from an included file", async () => {
    const host = hostWith({
      "shared.json": { plugins: ["grid"], prefabs, legends: { cave: legend } },
      "level.json": {
        include: ["shared.json"],
        grid: { rows: ["#H"], legend: "cave" },
        entities: [],
      },
    });
    const { world } = await play("level.json", { host });
    expect(world.read(world.named("hero"), Cell)).toEqual({ column: 1, row: 0 });
  });

  test.each([
    ["#?#", 'level.json:4:1: grid.rows[1]: column 1, row 1: unknown character "?"'],
    ["#\u00a0#", "It is the invisible U+00A0"],
    [
      "##",
      "level.json:4:1: grid.rows[1]: this row has 2 cells, not 3: column 2, row 1 is missing.",
    ],
    [
      "H H",
      'level.json:4:1: grid.rows[1]: the name "hero" belongs to one entity, but column 2, row 1',
    ],
    [" < ", "level.json:4:1: grid.rows[1]: the tunnel at column 1, row 1 has no partner."],
    ["<>>", "the tunnel at column 2, row 1 is one of 3"],
    [
      "##X",
      'level.json:4:1: grid.rows[1]: the spawn point "home" at column 2, row 1 is in a wall.',
    ],
  ])("the row %j is refused with its place in the file and the cell", async (row, message) => {
    const meanings = JSON.stringify({ ...legend, X: ["wall", { spawnPoint: "home" }] });
    const file = `{ "plugins": ["grid"], "entities": [], "prefabs": ${JSON.stringify(prefabs)},
"grid": { "legend": ${meanings}, "rows": [\n"###",\n"${row}",\n"###"] } }`;
    await expect(readScene("level.json", hostWith({ "level.json": file }))).rejects.toThrow(
      message,
    );
  });

  test.each<[GridData, string]>([
    [{ rows: ["#"], legend: { "#": "wal" } }, 'unknown prefab "wal". Did you mean "wall"?'],
    [{ rows: ["#"], legend: { "##": "wall" } }, "expected one character"],
    [{ rows: ["#"], legend: "cave" }, 'none named "cave"'],
    [{ rows: ["", "##", "##"], legend }, "rows[0]: this row has 0 cells, not 2"],
    [{ width: 3 }, 'expected "rows", or a "width" and a "height"'],
    [{ width: 9000, height: 9000 }, "at most 4194304 in all"],
    [{ width: 2, height: 2, place: [{ at: [2, 0] }] }, "column 2, row 0 is outside the map"],
    [{ width: 2, height: 2, place: [{ from: [0, 0] }] }, '"from" with "to"'],
    [
      { width: 2048, height: 2048, place: [1, 2].map(() => ({ from: [0, 0], to: [2047, 2047] })) },
      "starts with at most",
    ],
  ])("%j is refused", async (data, message) => {
    await expect(read(data)).rejects.toThrow(message);
  });

  test("an entity's own Cell must be on the map", async () => {
    const stray = { components: { Cell: { column: 5 } } };
    await expect(playRows(["  "], [stray])).rejects.toThrow(
      "entities[0]: column 5, row 0 is outside",
    );
  });
});

describe("the builder", () => {
  test.each([
    [[1, 1, 1, 1], ["1,1"]],
    [
      [2, 0, 0, 0],
      ["0,0", "1,0", "2,0"],
    ],
    [
      [3, 1, 3, 2],
      ["3,1", "3,2"],
    ],
    [
      [1, 0, 0, 1],
      ["0,0", "1,0", "0,1", "1,1"],
    ],
  ])("the range %j includes both corners, in either order", async ([a, b, c, d], cells) => {
    expect(await cellsOf((place) => place.a("wall").from(a, b).to(c, d))).toEqual(cells);
    expect(await cellsOf((place) => place.a("wall").from(c, d).to(a, b))).toEqual(cells);
  });

  test("`the` and `multiple` go to their spawn points unless told otherwise", async () => {
    const ghosts = ["ghost", "ghost"];
    const { world } = await play(
      defineScene({
        plugins: [grid],
        prefabs,
        grid: build((place) => {
          place.the("hero");
          place.multiple(ghosts);
          place.the("dot").atSpawnPoint("hero");
          place.spawnPointFor("hero").at(3, 2);
          place.spawnPointFor("ghost").from(0, 0).to(1, 0);
        }),
        entities: [],
      }),
    );
    const cells = Array.from(world.query(Cell), (id) => Object.values(world.read(id, Cell)).join());
    expect(cells.slice(3)).toEqual(["3,2", "0,0", "1,0", "3,2"]);
    expect(world.read(world.named("hero"), Cell)).toEqual({ column: 3, row: 2 });
    await expect(read(build((place) => place.the("hero")))).rejects.toThrow(
      'unknown spawn point "hero"',
    );
  });

  test.each<[(place: Placer) => unknown, string]>([
    [(place) => place.a("dot").at(4, 0), 'place.a("dot").at(4, 0): column 4, row 0 is outside'],
    [(place) => place.a("dot").from(0, 0).to(0, 1.5), "row 1.5 is outside"],
    [(place) => place.a("dot"), 'place.a("dot"): the sentence is unfinished. End it with .at('],
    [
      (place) => place.a("dot").from(0, 0),
      ".from(0, 0): the sentence is unfinished. End it with .to(",
    ],
    [(place) => place.a(undefined as never).at(0, 0), "expected a prefab's name"],
    [async () => {}, "async"],
    [(place) => expect(() => place.a("dot").at(9, 9)).toThrow(), "column 9, row 9 is outside"],
    [(place) => [0, 1].map(place.a("dot").at), "this sentence has ended"],
  ])("mistake %# is never swallowed", (write, message) => {
    expect(() => build(write)).toThrow(message);
  });

  test("a sentence begun too late throws", () => {
    const kept: Placer[] = [];
    build((place) => kept.push(place));
    expect(() => kept[0].a("dot")).toThrow("buildGrid has returned");
  });
});
