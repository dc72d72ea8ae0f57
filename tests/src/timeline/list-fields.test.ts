import fc from "fast-check";
import * as T from "tickloom";
import { describe, expect, test } from "vitest";

const Bag = T.defineComponent("Bag", { items: T.list(T.u16()), friends: T.list(T.entity()) });

function hostOf(parts) {
  return { plugins: { game: T.definePlugin({ name: "game", ...parts }) } };
}
const SCENE = { plugins: ["game"], entities: [] };
const host = hostOf({ components: [Bag] });

async function worldOf(bags, component = Bag) {
  const engine = await T.createEngine(SCENE, { host: hostOf({ components: [component] }) });
  engine.edit((world) => {
    for (const bag of bags) world.spawn(component(bag));
  });
  return engine;
}

type Model = Map<number, { items: number[]; friends: number[] }>;

/** Each does one thing to the world and to the model. `n` is any whole number. */
const CHANGES: Record<string, (world: T.World, model: Model, id: number, n: number) => void> = {
  spawn(world, model, id, n) {
    const bag = { items: [n], friends: [id] };
    for (const made of world.spawnMany(1 + (n % 2), Bag(bag)))
      model.set(made, structuredClone(bag));
  },
  despawn(world, model, id) {
    if (model.size === 1) return;
    world.despawn(id);
    model.delete(id);
    for (const bag of model.values()) bag.friends = bag.friends.map((it) => (it === id ? 0 : it));
  },
  renew(world, model, id) {
    world.remove(id, Bag);
    world.add(id, Bag);
    model.set(id, { items: [], friends: [] });
  },
  // Long enough for its garbage to bring a compaction about.
  set(world, model, id, n) {
    model.get(id).items = Array.from({ length: n * 15 }, (_, index) => index + n);
    world.set(id, Bag, { items: model.get(id).items });
  },
  befriend(world, model, id, n) {
    const friend = [...model.keys()][n % model.size];
    world.columns(Bag).friends.push(id, friend);
    model.get(id).friends.push(friend);
  },
  insert(world, model, id, n) {
    const { items } = model.get(id);
    world.columns(Bag).items.insert(id, n % (items.length + 1), n);
    items.splice(n % (items.length + 1), 0, n);
  },
  remove(world, model, id, n) {
    const { items } = model.get(id);
    if (items.length === 0) return;
    const index = n % items.length;
    expect(world.columns(Bag).items.remove(id, index)).toBe(items.splice(index, 1)[0]);
  },
  splice(world, model, id, n) {
    for (const { items } of [world.get(id, Bag), model.get(id)]) items.splice(n % 5, n % 4, n, 1);
  },
  clear(world, model, id) {
    world.columns(Bag).items.clear(id);
    model.get(id).items = [];
  },
};

test("lists agree with plain arrays through rewinds and saves", async () => {
  const names = fc.constantFrom(...Object.keys(CHANGES), "mark", "rewind", "reopen");
  const steps = fc.array(fc.tuple(names, fc.nat(20), fc.nat(200)), {
    minLength: 40,
    maxLength: 60,
  });
  const property = fc.asyncProperty(steps, async (steps) => {
    let engine = await worldOf([{}]);
    let model: Model = new Map([[1, { items: [], friends: [] }]]);
    const mark = () => ({
      engine,
      model: structuredClone(model),
      snapshot: new T.Snapshot(engine.world),
      hash: T.hashWorld(engine.world),
    });
    const marks = [mark()];
    for (const [name, who, n] of steps) {
      if (name === "mark") marks.push(mark());
      else if (name === "rewind") {
        const marked = marks[n % marks.length];
        [engine, model] = [marked.engine, structuredClone(marked.model)];
        T.restore(engine, marked.snapshot);
        expect(T.hashWorld(engine.world)).toBe(marked.hash);
      } else if (name === "reopen") {
        const opened = await T.openGame(T.saveGame(engine), { host });
        expect([T.hashWorld(opened.engine.world), opened.unplaced]).toEqual([
          T.hashWorld(engine.world),
          [],
        ]);
        engine = opened.engine;
      } else {
        const id = [...model.keys()][who % model.size];
        engine.edit((world) => CHANGES[name](world, model, id, n));
        engine.step();
      }
      const { world } = engine;
      const found = Array.from(world.find(Bag), (id) => [id, world.read(id, Bag)]);
      expect(JSON.stringify(found)).toBe(JSON.stringify([...model].sort(([a], [b]) => a - b)));
    }
  });
  await fc.assert(property, { seed: 17, numRuns: 25 });
});

describe("the hash", () => {
  const hashOf = async (...given) => T.hashWorld((await worldOf(...given)).world);

  test("tells elements, their order and their owners apart", async () => {
    const splits = [
      [[], []],
      [[0], []],
      [[], [0]],
      [[1, 2], []],
      [[2, 1], []],
      [[1], [2]],
    ];
    const hashes = splits.map((lists) => hashOf(lists.map((items) => ({ items }))));
    expect(new Set(await Promise.all(hashes)).size).toBe(splits.length);
  });

  test("ignores where a list lies, and an empty one altogether", async () => {
    const engine = await worldOf([{}, { items: [5, 6, 7, 8, 9, 3] }]);
    engine.edit((world) => {
      world.set(1, Bag, { items: [1] });
      world.get(2, Bag).items.splice(0, 5);
    });
    expect(T.hashWorld(engine.world)).toBe(await hashOf([{ items: [1] }, { items: [3] }]));
    expect(await hashOf([{}])).toBe(await hashOf([{}], T.defineComponent("Bag")));
  });
});

test("verify passes a game of lists, and names a list that strays", async () => {
  const verify = async (next) => {
    const run = (world) => {
      world.spawn(Bag);
      for (const id of world.query(Bag)) world.columns(Bag).items.push(id, next(world));
      if (world.tick % 3 === 0) world.despawn(world.query(Bag)[0]);
    };
    const update = [T.defineSystem({ name: "hoard", run })];
    const scene = await T.readScene(SCENE, hostOf({ components: [Bag], update }));
    return (await T.verifyRun(scene, { ticks: 60 })).divergence?.message;
  };
  let outside = 0;
  expect(await verify((world) => world.random.integer(0, 9))).toBeUndefined();
  expect(await verify(() => outside++)).toContain("Bag.items");
});

const choices = (...names) => T.list(T.oneOf(T.defineEnum(names)));

test.each([
  ["an array to a list", T.array(T.u8(), 3), [1, 2], T.list(T.u16()), [1, 2, 0], []],
  ["a value to a list", T.text(), "a", T.list(T.text()), ["a"], []],
  ["a list to an array", T.list(T.u8()), [1], T.array(T.u8(7), 2), [1, 7], []],
  [
    "a list to a short array",
    T.list(T.u8()),
    [1, 2, 3],
    T.array(T.u8(), 2),
    [1, 2],
    ["Box.it past its first 2"],
  ],
  ["a list to a value", T.list(T.entity()), [0, 1], T.entity(), 0, ["Box.it past its first 1"]],
  [
    "to a lower limit",
    T.list(T.u8()),
    [1, 2],
    T.list(T.u8(), { maxLength: 1 }),
    [1],
    ["Box.it past its first 1"],
  ],
  [
    "to a narrower type",
    T.list(T.i16()),
    [1, 300, 2],
    T.list(T.u8(9)),
    [1, 9, 2],
    ["the value 300 of Box.it"],
  ],
  [
    "to other choices",
    choices("a", "b"),
    ["b", "a"],
    choices("c", "d", "b"),
    ["b", "c"],
    ['the value "a" of Box.it'],
  ],
  [
    "to another kind",
    T.list(T.u8()),
    [1],
    T.list(T.text()),
    [],
    ["the field Box.it, which was of the kind number"],
  ],
])("a save converts %s", async (_, before, stored, after, expected, lost) => {
  const [Old, New] = [before, after].map((it) => T.defineComponent("Box", { it, last: T.u8() }));
  const bytes = T.saveGame(await worldOf([{ it: stored }, { it: stored, last: 4 }], Old));
  const { engine, unplaced } = await T.openGame(bytes, { host: hostOf({ components: [New] }) });
  expect([engine.world.read(2, New), unplaced]).toEqual([{ it: expected, last: 4 }, lost]);
});
