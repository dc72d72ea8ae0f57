import * as T from "tickloom";
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { pack, unpack } from "../../../src/timeline/files/container.ts";

type Holder = "component" | "resource" | "list" | "timer";

/** A version of a game that keeps one value, with these fields, in one kind of state. */
function version(holder: Holder, fields: T.Fields) {
  const [Component, Resource] = [T.defineComponent("It", fields), T.defineResource("It", fields)];
  const Alarm = T.defineEvent("It", fields);
  const List = T.defineList("It", holder === "list" ? fields : {});
  const [key] = Object.keys(fields);
  const isEntity = fields[key].shape.kind === "entity";
  const kinds = {
    component: {
      parts: { components: [Component] },
      put: (world, value) => world.add(1, Component, { [key]: value }),
      get: ({ world }) => world.read(1, Component),
    },
    resource: {
      parts: { resources: [Resource] },
      put: (world, value) => Object.assign(world.resource(Resource), { [key]: value }),
      get: ({ world }) => world.read(Resource),
    },
    list: {
      parts: { lists: [List] },
      put(world, value) {
        const index = world.list(List).push();
        const column = world.list(List).columns[key];
        if (isEntity) column.set(index, value);
        else column[index] = value;
      },
      get({ world }) {
        const { length, columns } = world.list(List);
        expect(length).toBe(1);
        return { [key]: isEntity ? columns[key].get(0) : columns[key][0] };
      },
    },
    timer: {
      parts: { events: [Alarm] },
      put: (world, value) => world.after(1, Alarm, { [key]: value }),
      get(engine) {
        const heard: object[] = [];
        engine.watch(Alarm, (values) => heard.push(values));
        engine.step();
        return heard[0];
      },
    },
  };
  const { parts, ...access } = kinds[holder];
  return { ...access, host: { plugins: { game: T.definePlugin({ name: "game", ...parts }) } } };
}

async function saveOf(holder: Holder, fields: T.Fields, value: unknown) {
  const { host, put } = version(holder, fields);
  const engine = await T.createEngine({ plugins: ["game"], entities: [{ count: 2 }] }, { host });
  engine.edit((world) => put(world, value));
  return T.saveGame(engine);
}

async function opened(holder: Holder, fields: T.Fields, save: Uint8Array) {
  const { host, get } = version(holder, fields);
  const { engine, unplaced } = await T.openGame(save, { host });
  return [get(engine), unplaced];
}

const choice = (...names: string[]) => T.oneOf(T.defineEnum(names));
const lost = (value: string) => [`the value ${value} of It.v`];
const wasOfKind = (kind: string) => [`the field It.v, which was of the kind ${kind}`];
const ROUNDED = ["the last digits of It.v, which is now an f32"];

type Change = [name: string, was: T.Field, value: unknown, is: T.Field, got: unknown, string[]];

const OF_NUMBERS: Change[] = [
  ["u16 to u8, fitting", T.u16(), 200, T.u8(7), 200, []],
  ["u16 to u8", T.u16(), 300, T.u8(7), 7, lost("300")],
  ["i8 to u32", T.i8(), -1, T.u32(7), 7, lost("-1")],
  ["f32 to i32, whole", T.f32(), 2, T.i32(7), 2, []],
  ["f32 to i32", T.f32(), 2.5, T.i32(7), 7, lost("2.5")],
  ["f32 to f64", T.f32(), 2.5, T.f64(7), 2.5, []],
  ["f64 to f32", T.f64(), 0.1, T.f32(7), Math.fround(0.1), ROUNDED],
  ["u32 to f32", T.u32(), 2 ** 24 + 1, T.f32(7), 2 ** 24, ROUNDED],
  ["f64 to f32, too large", T.f64(), 1e300, T.f32(7), 7, lost("1e+300")],
  ["a number to an entity", T.u32(), 2, T.entity(), 0, wasOfKind("number")],
  ["an entity to a number", T.entity(), 2, T.u32(7), 7, wasOfKind("entity")],
  ["nothing, in an entity", T.entity(), 2, T.entity(), 2, []],
];
const OF_OTHERS: Change[] = [
  ["moved names", choice("cat", "newt"), "newt", choice("ant", "bee", "newt"), "newt", []],
  ["a removed name", choice("cat", "newt"), "newt", choice("cat"), "cat", lost('"newt"')],
  ["text to a number", T.text(), "9", T.u8(7), 7, wasOfKind("text")],
  ["one to an array", T.u8(), 3, T.array(T.u8(), 1), [3], []],
  ["an array to one", T.array(T.u8(), 2), [3, 4], T.u8(), 3, ["It.v past its first 1"]],
  ["an element", T.array(T.u16(), 2), [300, 4], T.array(T.u8(7), 2), [7, 4], lost("300")],
];

describe.each<Holder>(["component", "resource", "list", "timer"])("in a %s", (holder) => {
  test.each(holder === "list" ? OF_NUMBERS : [...OF_NUMBERS, ...OF_OTHERS])(
    "a change of %s is converted or named",
    async (_, was, value, is, got, unplaced) => {
      const save = await saveOf(holder, { v: was }, value);
      expect(await opened(holder, { v: is }, save)).toEqual([{ v: got }, unplaced]);
    },
  );

  test("a renamed field is named, and the new one has its default", async () => {
    const save = await saveOf(holder, { v: T.u8() }, 3);
    expect(await opened(holder, { w: T.u8(7) }, save)).toEqual([{ w: 7 }, ["the field It.v"]]);
  });

  test("a removed definition is named", async () => {
    const host = { plugins: { game: T.definePlugin({ name: "game" }) } };
    const { unplaced } = await T.openGame(await saveOf(holder, { v: T.u8() }, 3), { host });
    expect(unplaced).toEqual([holder === "timer" ? "timers of the event It" : `the ${holder} It`]);
  });
});

test("a timer whose event has not changed keeps whatever it was given", async () => {
  const save = await saveOf("timer", { v: T.u8() }, 300.5);
  expect(await opened("timer", { v: T.u8() }, save)).toEqual([{ v: 300.5 }, []]);
});

test.each<[Holder, ...Change]>([
  ["list", "u16 to u8", T.u16(), 300, T.u8(7), 7, lost("300")],
  ["list", "a number to an entity", T.u16(), 300, T.entity(), 0, wasOfKind("number")],
  ["list", "nothing", T.entity(), 2, T.entity(), 2, []],
  ["timer", "names", choice("cat", "newt"), "newt", choice("cat"), "cat", lost('"newt"')],
  ["timer", "an entity to a number", T.entity(), 2, T.u32(7), 7, wasOfKind("entity")],
  ["timer", "a number to an entity", T.u32(), 2, T.entity(), 0, wasOfKind("number")],
  ["timer", "nothing, in an entity", T.entity(), 2, T.entity(), 2, []],
  ["timer", "nothing, in a number", T.f32(), 1e9 + 0.1, T.f32(), 1e9 + 0.1, []],
])(
  "a file that does not describe its %ss shows a change of %s by its values",
  async (holder, _, was, value, is, got, unplaced) => {
    const save = await saveOf(holder, { v: was }, value);
    const { content, binary } = unpack("save", "f", save, z.any());
    const older = pack("save", { ...content, listFields: undefined, eventFields: undefined }, [
      binary,
    ]);
    expect(await opened(holder, { v: is }, older)).toEqual([{ v: got }, unplaced]);
  },
);
