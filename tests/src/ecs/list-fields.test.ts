import { inspect } from "node:util";
import * as T from "tickloom";
import { describe, expect, test } from "vitest";
import { EventTotals, reportOf } from "../../../apps/cli/report.ts";
import { bare } from "../../support/bare.ts";
import { play } from "../../support/play.ts";

const Bag = T.defineComponent("Bag", {
  items: T.list(T.u8(), { maxLength: 5 }),
  friends: T.list(T.entity()),
  notes: T.list(T.text()),
  path: T.list(T.f32()),
});
const Queue = T.defineResource("Queue", { waiting: T.list(T.entity()) });
const PARTS = { components: [Bag], resources: [Queue] };

const start = (bag = {}, scene = {}) =>
  bare(PARTS, {
    entities: [{ name: "ann", components: { Bag: bag } }, { name: "bob" }],
    ...scene,
  });

describe("in code", () => {
  test.each<[string, ...unknown[]]>([
    ["push", 7, 8],
    ["pop"],
    ["shift"],
    ["unshift", 7, 8],
    ["splice"],
    ["splice", 1],
    ["splice", 1, undefined],
    ["splice", -2, 1, 7, 8],
    ["splice", 9, 9, 7],
    ["sort"],
    ["reverse"],
    ["fill", 4, 1],
    ["copyWithin", 0, 1],
    ["includes", 2],
    ["map", (item) => item * 2],
    ["concat", [9]],
    ["join"],
  ])("%s(%s, %s) does what an array's does", async (method, ...given) => {
    const engine = await start({ items: [3, 1, 2] });
    const plain = [3, 1, 2];
    engine.edit((world) => {
      expect(world.get(1, Bag).items[method](...given)).toEqual(plain[method](...given));
    });
    expect(engine.world.read(1, Bag).items).toEqual(plain);
  });

  test("a view prints as its elements, and `read` gives a copy", async () => {
    const engine = await start({ items: [3, 1] });
    const { items } = engine.world.get(1, Bag);
    engine.world.read(1, Bag).items.push(9);
    expect([inspect(items), JSON.stringify(items), items[2]]).toEqual([
      "[ 3, 1 ]",
      "[3,1]",
      undefined,
    ]);
  });

  test("every kind of element comes back as it went in", async () => {
    const Mood = T.defineEnum(["calm", "cross"]);
    const Tools = T.defineTable("tools", T.z.object({}));
    const fields = [T.bool(), T.colour(), T.oneOf(Mood), T.row(Tools), T.i16(), T.f64()];
    const values = [[true, false], ["#ff0000"], ["cross"], ["axe", null], [-300], [0.1]];
    const All = T.defineComponent("All", { ...fields.map((field) => T.list(field)) });
    const engine = await bare(
      { components: [All], tables: [Tools] },
      { tables: { tools: { axe: {} } }, entities: [{ components: { All: { ...values } } }] },
    );
    expect(engine.world.read(1, All)).toEqual({ ...values });
  });

  test("a behaviour changes its own list", async () => {
    const Diary = T.defineBehaviour("Diary", {
      fields: { days: T.list(T.u32()) },
      onUpdate: (_, __, self) => void self.days.push(self.days.length),
    });
    const entities = [{ components: { Diary: {} } }];
    const engine = await bare({ components: [Diary] }, { entities });
    engine.step(3);
    expect(engine.world.read(1, Diary).days).toEqual([0, 1, 2]);
  });

  test("a refused change names its cause and changes nothing", async () => {
    const engine = await start({ items: [1, 2, 3, 4] });
    const { items } = engine.world.get(1, Bag);
    const column = engine.world.columns(Bag).items;
    expect(() => items.push(1)).toThrow("cannot change between ticks");
    engine.edit((world) => {
      expect(() => items.unshift(5, 6)).toThrow("Bag.items cannot hold more than 5 elements");
      expect(() => items.splice(0, 1, "x")).toThrow("Bag.items: expected a whole number");
      expect(() => Object.assign(items, { 5: 1 })).toThrow("no gaps");
      expect(() => Object.assign(items, { length: 5 })).toThrow("no gaps");
      expect(() => world.set(1, Bag, { items: 3 })).toThrow("expected a list of at most 5");
      for (const index of [-1, 0.5, 4]) {
        expect(() => column.get(1, index)).toThrow(`has no index ${index}: its length is 4`);
      }
      expect(() => column.insert(1, 5, 0)).toThrow("has no index 5");
      expect(() => column.push(2, 0)).toThrow("entity 2 is gone or lacks the component");
      expect(() => world.trackValues([[Bag, "items"]])).toThrow("which is a list");
    });
    expect([...items]).toEqual([1, 2, 3, 4]);
    engine.edit(() => {
      column.push(1, 5);
      expect(() => column.push(1, 6)).toThrow("cannot hold more than 5 elements");
    });
  });

  test("what cannot be or hold a list is refused where it is defined", () => {
    const fields = { items: T.list(T.u8()) };
    const only = "Got.items: only a component, a behaviour or a resource";
    expect(() => T.defineEvent("Got", fields)).toThrow(only);
    expect(() => T.defineCommand({ name: "Got", fields, run() {} })).toThrow(only);
    expect(() => T.defineList("Got", fields)).toThrow(only);
    expect(() => T.list(fields.items)).toThrow("cannot hold arrays or lists");
    expect(() => T.array(fields.items, 2)).toThrow("cannot hold lists");
    expect(() => T.list(T.entity({ despawnWith: true }))).toThrow("despawnWith");
    expect(() => T.list(T.u8(), { maxLength: 0 })).toThrow("from 1 to 1048576");
    expect(() => T.list(T.u8)).toThrow("such as list(u8())");
  });

  test("text outlives the compaction of strings", async () => {
    const engine = await start();
    engine.edit((world) => {
      for (let index = 0; index < 2000; index++) world.set(1, Bag, { notes: [`n${index}`, "a"] });
    });
    engine.step();
    expect(engine.world.state.strings.list.length).toBeLessThan(10);
    expect(engine.world.read(1, Bag).notes).toEqual(["n1999", "a"]);
  });

  test.each(["despawn", "remove"])("%s gives the storage back", async (call) => {
    const engine = await start({ path: [1, 2] });
    const before = engine.world.byteLength;
    engine.edit((world) => world.add(2, Bag, { path: new Array(50_000).fill(1) }));
    engine.step();
    expect(engine.world.byteLength).toBeGreaterThan(before + 200_000);
    engine.edit((world) => world[call](2, Bag));
    engine.step();
    expect(engine.world.byteLength).toBeLessThan(before + 100);
    expect(engine.world.read(1, Bag).path).toEqual([1, 2]);
  });
});

describe("in scenes", () => {
  test("entities go by name, are reported by name, and read as 0 once dead", async () => {
    const resources = { Queue: { waiting: ["bob"] } };
    const engine = await start({ friends: ["bob", null, "ann"], path: [0.1] }, { resources });
    expect(reportOf(engine, new EventTotals())).toMatchObject({
      resources: { Queue: { waiting: ["bob"] } },
      named: { ann: { Bag: { friends: ["bob", null, "ann"], path: [0.1] } } },
    });
    engine.edit((world) => world.despawn(2));
    engine.step();
    engine.edit((world) => expect(world.spawn()).toBe(2));
    expect(engine.world.read(1, Bag).friends).toEqual([0, 0, 1]);
    expect(engine.world.columns(Queue).waiting.get(0, 0)).toBe(0);
  });

  test("each spawn has its own copy and its own draws", async () => {
    const Drawn = { items: [1], path: [{ between: [0, 1] }] };
    const engine = await start({}, { prefabs: { sack: { components: { Bag: Drawn } } } });
    engine.edit((world) => {
      const ids = [world.spawn("sack"), ...world.spawnMany(2, "sack")];
      const overridden = [...world.spawnMany(2, "sack", Bag({ items: [4] }))];
      for (const id of [...ids, ...overridden]) world.get(id, Bag).items.push(id);
      const bags = [...ids, ...overridden].map((id) => world.read(id, Bag));
      expect(bags.map(({ items }) => items.join())).toEqual(["1,3", "1,4", "1,5", "4,6", "4,7"]);
      expect(new Set(bags.map(({ path }) => path[0])).size).toBe(5);
    });
  });

  test("a prefab lists its own children", async () => {
    const components = { Bag: { friends: ["./left", "./right"] } };
    const engine = await play({
      plugins: [T.definePlugin({ name: "bags", ...PARTS })],
      prefabs: { squad: { components, children: { left: {}, right: {} } } },
      entities: [{ prefab: "squad", count: 2 }],
    });
    engine.edit((world) => void world.spawn("squad"));
    const friends = [1, 2, 7].map((id) => engine.world.read(id, Bag).friends.join());
    expect(friends).toEqual(["3,5", "4,6", "8,9"]);
  });

  test.each([
    [{ items: [1, 300] }, /items\[1\]: expected a whole number from 0 to 255/],
    [{ items: [1, 2, 3, 4, 5, 6] }, /at most 5 values/],
    [{ friends: ["bbo"] }, /friends\[0\]: unknown entity "bbo"/],
  ])("%j is refused", async (bag, words) => {
    await expect(start(bag)).rejects.toThrow(words);
  });

  test("the schema has the elements and the limit", async () => {
    const schema = JSON.stringify(T.sceneSchema((await start()).world.scene.catalogue));
    expect(schema).toMatch(/"items":\{[^{]*"maxItems":5.*"maximum":255/);
  });
});
