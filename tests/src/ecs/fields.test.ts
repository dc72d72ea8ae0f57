import * as T from "tickloom";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { bare } from "../../support/bare.ts";

const Side = T.defineEnum(["west", "east"]);
const Moves = T.defineTable("moves", z.object({ power: z.number() }));
const fields = {
  i8: T.i8(-1),
  u8: T.u8(1),
  i16: T.i16(),
  u16: T.u16(),
  i32: T.i32(),
  u32: T.u32(),
  f32: T.f32(0.5),
  f64: T.f64(),
  flag: T.bool(true),
  side: T.oneOf(Side, "east"),
  word: T.text("none"),
  tint: T.colour("#f80"),
  other: T.entity(),
  move: T.row(Moves),
  scores: T.array(T.u8(7), 3),
  friends: T.array(T.entity(), 2),
};
const All = T.defineComponent("All", fields);
const Settings = T.defineResource("Settings", fields);
const defaults = {
  ...{ i8: -1, u8: 1, i16: 0, u16: 0, i32: 0, u32: 0, f32: 0.5, f64: 0, flag: true, side: "east" },
  ...{ word: "none", tint: "#ff8800", other: 0, move: null, scores: [7, 7, 7], friends: [0, 0] },
};
const extremes = {
  ...{ i8: -128, u8: 255, i16: -32768, u16: 65535, i32: -2147483648, u32: 4294967295 },
  ...{ f32: 0.25, f64: 0.1, flag: false, side: "west", word: "世界", tint: "#01020304" },
  ...{ other: 1, move: "tackle", scores: [1, 2, 3], friends: [0, 1] },
};

const open = (scene = {}) =>
  bare(
    { components: [All], resources: [Settings], tables: [Moves] },
    {
      tables: { moves: { tackle: { power: 40 }, bite: { power: 60 } } },
      entities: [{ name: "first", components: { All: {} } }],
      ...scene,
    },
  );

test("components and resources start at their defaults", async () => {
  const { world } = await open();
  expect(world.read(1, All)).toEqual(defaults);
  expect(world.read(Settings)).toEqual(defaults);
});

test("every kind of field gives back what code or a scene wrote", async () => {
  const written = { ...extremes, other: "first", friends: [null, "first"] };
  const engine = await open({
    resources: { Settings: written },
    entities: [{ name: "first" }, { components: { All: written } }],
  });
  engine.edit((world) => world.spawn(All(extremes)));
  expect(engine.world.read(2, All)).toEqual(extremes);
  expect(engine.world.read(3, All)).toEqual(extremes);
  expect(engine.world.read(Settings)).toEqual(extremes);
});

test("columns are typed arrays of codes, indexed by id", async () => {
  const engine = await open();
  engine.edit((world) => world.set(1, All, extremes));
  const { world } = engine;
  const columns = world.columns(All);
  expect(columns.u16).toBeInstanceOf(Uint16Array);
  expect(columns.f32).toBeInstanceOf(Float32Array);
  expect([columns.flag[1], columns.side[1], columns.tint[1]]).toEqual([0, Side.west, 0x01020304]);
  expect(world.textOf(columns.word[1])).toBe("世界");
  expect(world.table(Moves).at(columns.move[1])).toEqual({ power: 40 });
  expect(columns.scores[1 * 3 + 2]).toBe(3);
  expect(columns.friends.get(1 * 2 + 1)).toBe(1);
});

test("a view writes through, and its arrays refuse a write that would be lost", async () => {
  const engine = await open();
  engine.edit((world) => {
    world.get(1, All).u8 += 4;
    world.get(1, All).scores = [9];
    world.resource(Settings).side = "west";
    expect(() => Object.assign(world.get(1, All).scores, { 0: 1 })).toThrow(TypeError);
  });
  expect(engine.world.read(1, All)).toMatchObject({ u8: 5, scores: [9, 7, 7] });
  expect(engine.world.resource(Settings).side).toBe("west");
});

test.each([
  [{ sid: "west" }, 'unknown field "sid". Did you mean "side"?'],
  [{ side: "wets" }, 'All.side: unknown choice "wets". Did you mean "west"?'],
  [{ move: "takle" }, 'Did you mean "tackle"?'],
  [{ tint: "red" }, 'not "red"'],
  [{ u8: "3" }, "All.u8: expected a whole number"],
  [{ scores: [1, 2, 3, 4] }, "at most 3 values"],
])("a spawn with %j is refused and leaves nothing behind", async (values, message) => {
  const engine = await open();
  const before = T.hashWorld(engine.world);
  engine.edit((world) => expect(() => world.spawn(All(values))).toThrow(message));
  expect(T.hashWorld(engine.world)).toBe(before);
});

test("a definition with a bad default is refused where it is made", () => {
  expect(() => T.defineComponent("Bad", { n: T.u8(300) })).toThrow("Bad.n");
  expect(() => T.defineComponent("Bad", { n: T.u8 })).toThrow("Write it as a call");
});

test("strings that nothing holds any more are dropped", async () => {
  const Label = T.defineComponent("Label", { value: T.text() });
  const count = T.defineSystem({
    name: "count",
    run: (world) => world.set(2, Label, { value: `tick ${world.tick}` }),
  });
  const entities = [
    { name: "kept", components: { Label: { value: "still" } } },
    { components: { Label: {} } },
  ];
  const engine = await bare({ components: [Label], update: [count] }, { entities });
  engine.step(10_000);
  const { world } = engine;
  expect(world.state.strings.list.length).toBeLessThan(1100);
  expect([world.read(1, Label).value, world.read(2, Label).value]).toEqual(["still", "tick 10000"]);
  expect(world.named("kept")).toBe(1);
});

test("a component that a scene never uses takes no memory", async () => {
  const Small = T.defineComponent("Small", { n: T.u8() });
  const entities = [{ count: 100_000, pool: true, components: { Small: {} } }];
  const { world } = await bare({ components: [Small, All], tables: [Moves] }, { entities });
  world.query(All);
  expect(world.byteLength / 100_000).toBeLessThan(8);
});
