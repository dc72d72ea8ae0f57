import * as T from "tickloom";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod/mini";
import { hostWith } from "../../support/play.ts";

const Moves = T.defineTable(
  "moves",
  z.strictObject({ power: z.int(), tags: z.optional(z.array(z.string())) }),
);
const Body = T.defineComponent("Body", {
  x: T.f32(),
  y: T.f32(5),
  size: T.u8(1, { max: 9 }),
  tint: T.colour(),
  word: T.text(),
  friend: T.entity(),
  move: T.row(Moves),
});
const Wind = T.defineResource("Wind", { x: T.f32(), y: T.f32() });
const rowKey = T.defineSceneKey("row", z.array(z.unknown()), (sizes, scene) => {
  for (const [x, size] of sizes.entries())
    scene.addEntity({ components: { Body: { x, size } } }, scene.place.at(x));
});
const noNines = T.defineCheck(Body, (world, places) => {
  for (const id of world.query(Body))
    if (world.read(id, Body).size === 9) places.entity(id).report("too big.");
});
const bodies = T.definePlugin({
  name: "bodies",
  components: [Body],
  resources: [Wind],
  tables: [Moves],
  sceneKeys: [rowKey],
  checks: [noNines],
});

function read(main: string | Uint8Array | object, files = {}) {
  const isData = typeof main === "object" && !(main instanceof Uint8Array);
  const scene = isData ? { plugins: ["bodies"], entities: [], ...main } : main;
  return T.readScene("a.json", { ...hostWith({ "a.json": scene, ...files }), plugins: { bodies } });
}
const load = async (main: string | object, files = {}) =>
  new T.Engine(await read(main, files)).world;
const refusal = (main: string | object, files = {}) =>
  read(main, files).then(
    () => "accepted",
    (error) => (error instanceof T.FileError ? error.message : `crashed: ${error}`),
  );
const body = (values: object, more = {}) => ({ components: { Body: values }, ...more });

describe("a valid scene", () => {
  test("fields merge one by one: defaults, then prefabs, then the entity", async () => {
    const world = await load({
      prefabs: {
        child: body({ size: 3, word: "child" }, { extends: "base" }),
        base: body({ x: 1, size: 2 }),
      },
      entities: [body({ word: "own" }, { prefab: "child" })],
    });
    expect(world.read(1, Body)).toMatchObject({ x: 1, y: 5, size: 3, word: "own" });
  });

  test("draws cover their range, and follow the seed alone", async () => {
    const draws = {
      x: { between: [-2, 2] },
      size: { between: [1, 3] },
      word: { pick: ["a", "b"] },
      tint: { between: ["#000", "#002"] },
    };
    const drawn = async (more: object, pool = false) => {
      const world = await load({ entities: [body(draws, { count: 500, pool })], ...more });
      return Array.from(world.query(Body), (id) => world.read(id, Body));
    };
    const values = await drawn({});
    const distinct = (key: string) => [...new Set(values.map((value) => value[key]))].sort();
    expect([distinct("size"), distinct("word"), distinct("tint").length]).toEqual([
      [1, 2, 3],
      ["a", "b"],
      35,
    ]);
    expect(Math.min(...distinct("x"))).toBeCloseTo(-2, 1);
    expect(Math.max(...distinct("x"))).toBeCloseTo(2, 1);
    expect(await drawn({ seed: 1 }, true)).toEqual(values);
    expect(await drawn({ seed: 2 })).not.toEqual(values);
  });

  test("a reference may point ahead, and a name may be any text", async () => {
    const names = ["__proto__", "constructor", "球", "<b>"];
    const world = await load({
      entities: names.map((name, index) => body({ friend: names[(index + 1) % 4] }, { name })),
    });
    expect(names.map((name) => world.read(world.named(name), Body).friend)).toEqual([2, 3, 4, 1]);
  });

  test("included files merge, each once, and the includer wins", async () => {
    const common = {
      plugins: ["bodies"],
      resources: { Wind: { x: 1, y: 2 } },
      entities: [body({})],
      tickRate: 30,
    };
    const world = await load(
      { include: ["./parts/common.json", "parts\\more.json"], resources: { Wind: { y: 3 } } },
      {
        "parts/common.json": common,
        "parts/more.json": { include: ["./common.json"], row: [4, 5] },
      },
    );
    expect([world.read(Wind), world.entityCount, world.scene.tickRate]).toEqual([
      { x: 1, y: 3 },
      3,
      30,
    ]);
    const flattened = new T.Engine(await world.scene.with({})).world;
    expect(T.hashWorld(flattened)).toBe(T.hashWorld(world));
  });

  test("padding is skipped, not gathered a character at a time", async () => {
    // The parser makes this call for each blank that it gathers.
    const gather = vi.spyOn(String, "fromCharCode");
    const { name } = await read('{ "entities": [] }'.padEnd(100_000));
    const gathered = gather.mock.calls.length;
    gather.mockRestore();
    expect(name).toBe("a");
    expect(gathered).toBeLessThan(100);
  });

  const clean =
    '{\n"plugins": ["bodies"],\n"entities": [{ "name": "мяч", "components": { "Body": { "x": 2 } } }]\n}';
  test.each([
    ["a byte-order mark", `\uFEFF${clean}`],
    ["long runs of blanks", clean.replaceAll(" ", " \t".repeat(40))],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["comments", `// a ball\n${clean.replace("2 }", "2 /* metres */ }")}`],
    ["trailing commas", clean.replace("2 }", "2, }").replace("}]", "},],")],
  ])("%s makes no difference", async (_, text) => {
    expect(T.hashWorld(await load(text))).toBe(T.hashWorld(await load(clean)));
  });
});

describe("an invalid scene", () => {
  test("every problem is reported in file order, with its place, path and way out", async () => {
    const text = `{
  "plugins": ["bodies"],
  "entities": [
    { "count": -1, "components": { "Bdoy": {}, "Body": { "size": 10, "friend": "nobody" } } },
    { "prefb": "ball" }
  ],
  "tables": { "moves": { "kick": { "power": 1.5, "tag": [] } } }
}`;
    expect((await refusal(text.replaceAll("\n", "\r\n"))).split("\n")).toEqual([
      "a.json:4:16: entities[0].count: expected at least 0, not -1.",
      'a.json:4:36: entities[0].components.Bdoy: unknown component "Bdoy". Did you mean "Body"?',
      "a.json:4:66: entities[0].components.Body.size: expected a whole number from 0 to 9, not 10.",
      'a.json:4:80: entities[0].components.Body.friend: unknown entity "nobody". None is defined.',
      'a.json:5:7: entities[1].prefb: unknown key "prefb". Did you mean "prefab"?',
      "a.json:7:45: tables.moves.kick.power: expected a whole number, not 1.5.",
      'a.json:7:50: tables.moves.kick.tag: unknown key "tag". Did you mean "tags"?',
    ]);
  });

  test("long runs of blanks keep text, comments and columns as they are", async () => {
    const gap = " ".repeat(100);
    const text = `{ /*${gap}*/${gap}"entities": [], //${gap}\n${gap}"a${gap}b": 1 }`;
    expect(await refusal(text)).toContain(`a.json:2:101: ["a${gap.slice(0, 58)}`);
    expect(await refusal(`{ "entities": [] /${gap}\n}`)).toContain('1:18: unexpected "/"');
    expect((await read(`{ "entities": [],${gap}"name": "${gap}" }`)).name).toBe(gap);
  });

  test.each([
    ["base", (prefabs: unknown[]) => prefabs],
    ["heir", (prefabs: unknown[]) => prefabs.toReversed()],
  ])("extends goes 64 levels deep and no further, %s first", async (_, order) => {
    const levels = (count: number) => {
      const heirs = Array.from({ length: count }, (_, at) => [`p${at + 1}`, { extends: `p${at}` }]);
      const prefabs = Object.fromEntries(order([["p0", body({ x: 7 })], ...heirs]));
      return { prefabs, entities: [{ prefab: `p${count}` }] };
    };
    expect((await load(levels(64))).read(1, Body).x).toBe(7);
    for (const count of [65, 20_000]) {
      expect(await refusal(levels(count))).toMatch(
        /^[^\n]*p65.extends: prefabs extend each other more than 64 levels deep.$/,
      );
    }
  });

  const chain = (length: number, name: (index: number) => string) =>
    Object.fromEntries(
      Array.from({ length }, (_, index) => [name(index), { extends: name(index + 1) }]),
    );

  test.each([
    ["", "expected a value, not the end of the file"],
    ["[]", 'expected an object with "entities"'],
    ["{}", '"entities" is missing'],
    ["{ “entities”: [] }", "straight double quotes"],
    ['{ "seed": NaN }', '1:11: unexpected "NaN". A number is finite'],
    ['{ "seed": -Infinity }', "A number is finite"],
    ['{ "seed": .5 }', "written like 3, -0.5 or 1e9"],
    ['{ "entities": [{ "pool": True }] }', "true, false or null, in lower case"],
    ['{\u00a0"entities": [] }', "the invisible character U+00A0"],
    ['```json\n{ "entities": [] }\n```', "Remove the Markdown fence"],
    [{ version: "1" }, 'version: expected a number, not "1"'],
    [{ entities: [body({ friend: "e\u0301" }, { name: "\u00e9" })] }, "has other characters"],
    [{ prefabs: { drop: {} }, entities: [{ prefab: "ｄｒｏｐ" }] }, '"drop" looks like it'],
    ['{ "entities": [], "prefabs": { "__proto__": {} } }', '"__proto__" is not allowed'],
    [`{ "entities": ${"[".repeat(100_000)}`, "deeper than the limit of 64"],
    [new Uint8Array(33 * 1024 * 1024), "limit of 32 MiB"],
    [Uint8Array.of(0xff, 0xfe, 0x7b, 0, 0x7d, 0), "not UTF-8"],
    [{ entities: [{ count: 9e6 }, { count: 9e6 }] }, "past the limit of 16740320 entities"],
    [{ entities: [{ count: 5 }], capacity: 4 }, "need 5, not 4"],
    [{ entities: [{ count: 5, pool: 4 }] }, "a pool of 4 cannot hold"],
    [{ entities: [{ count: 2, name: "twins" }] }, "a name belongs to one entity"],
    [{ entities: [{ prefab: "toString" }] }, 'unknown prefab "toString"'],
    [{ entities: [body({ constructor: 1 })] }, 'unknown field "constructor"'],
    [{ entities: [body({ x: { between: [2, 1] } })] }, "the lower end first"],
    [
      { entities: [body({ size: { between: [1, 10] } })] },
      "size.between[1]: expected a whole number from 0 to 9",
    ],
    [{ entities: [body({ word: { between: ["a", "b"] } })] }, 'unknown key "between"'],
    [{ entities: [body({ move: "kick" })] }, 'unknown row of "moves", "kick"'],
    [{ entities: [{ components: { Wind: {} } }] }, '"Wind" is a resource'],
    [{ entities: [{ components: { $Alive: {} } }] }, 'unknown component "$Alive"'],
    [{ entities: [{ count: 3 }, body({ size: 9 }, { pool: true })] }, "entities[1]: too big."],
    [{ entities: Array(5000).fill({ prefab: "none" }) }, "stopped after 200 problems"],
    [{ prefabs: chain(100, (index) => `p${index}`) }, "more than 64 levels deep"],
    [{ prefabs: chain(100, (index) => `p${index % 100}`) }, "more than 64 levels deep"],
    [{ prefabs: chain(3, (index) => `p${index % 3}`) }, '"p0" → "p1" → "p2" → "p0"'],
    [{ row: [1, "two"] }, "row[1].components.Body.size: expected a whole number"],
    [
      { input: { jump: ["Spcae"] } },
      'input.jump[0]: unknown choice "Spcae". Did you mean "Space"?',
    ],
    [{ include: ["./a.json"] }, "files include each other: a.json → a.json"],
    [{ include: ["./gone.json"] }, 'include[0]: cannot read "./gone.json"'],
    [{ plugins: ["./gone.ts"] }, 'plugins[0]: cannot load the plugin "./gone.ts"'],
  ])("case %# is refused", async (scene, message) => {
    expect(await refusal(scene)).toContain(message);
  });
});
