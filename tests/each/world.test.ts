import * as T from "tickloom";
import { defineEach } from "tickloom";
import { nodeThreads } from "tickloom/io/node";
import { describe, expect, test } from "vitest";
import {
  BODIES,
  components,
  fieldOf,
  lists,
  Mark,
  outputOf,
  Path,
  Rules,
  resources,
  Said,
  start,
  stepAll,
  Unit,
} from "./bodies.ts";

const name = "rule";
const unit = (more = {}, entry = {}) => ({
  components: { Unit: {}, Widths: {}, ...more },
  ...entry,
});

describe("options", () => {
  test("it runs for the enabled entities with all of `components` and none of `without`", async () => {
    const without = [Mark];
    const system = defineEach({ name, components, without, run: ({ unit }) => void unit.out++ });
    const units = [
      0,
      unit({}, { enabled: false }),
      unit({ Mark: {} }),
      { components: { Unit: {} } },
      0,
    ];
    expect(await outputOf(system, { units, each: { without } })).toEqual([1, 0, 0, 0, 1]);
  });

  test("it is skipped while `when` is false", async () => {
    const system = defineEach({
      name,
      components,
      when: (world) => world.tick % 2 === 0,
      run: ({ unit }) => void unit.out++,
    });
    expect(fieldOf((await stepAll(system, { units: [0] }, 6)).world)).toEqual([3]);
  });

  test.each(BODIES)("resources and lists are read as they are in each tick: %s", async (body) => {
    const system = defineEach({
      name,
      components,
      resources,
      lists,
      run({ unit, rules, path }) {
        unit.out = rules.gain + rules.steps[unit.n];
        for (let leg = 0; leg < path.length; leg++) unit.out += path.metres[leg] * path.owner[leg];
      },
    });
    const { engine, world } = await start(body, system, { units: [0, 1] });
    engine.step();
    expect(fieldOf(world)).toEqual([17, 17]);
    engine.edit(() => {
      Object.assign(world.resource(Rules), { gain: 0, steps: [1, 2] });
      const path = world.list(Path);
      path.resize(2);
      path.columns.metres.set([100, 0.5]);
      path.columns.owner.set(0, 2);
    });
    engine.step();
    expect(fieldOf(world)).toEqual([201, 202]);
  });

  test("`prepare` gives numbers and arrays", async () => {
    const system = defineEach({
      name,
      components,
      prepare: (world) => ({
        costs: [5, 6, 7.5].slice(0, world.entityCount),
        base: world.entityCount,
      }),
      run({ unit }, _, { costs, base }) {
        const map = { costs, base };
        const before = map.base;
        for (let turn = 1; turn < costs.length; turn++) map.base += before;
        unit.out = map.base + map.costs[unit.n];
      },
    });
    expect(await outputOf(system, { units: [2, 0, 1] })).toEqual([16.5, 14, 15]);
  });

  test("`prepare` gives records, which a helper can take", async () => {
    const priceOf = (shop: { prices: ArrayLike<number>; tax: number }, ware: number) =>
      shop.prices[ware] + shop.tax;
    const system = defineEach({
      name,
      components,
      prepare: () => ({
        near: { prices: [5, 6], tax: 1 },
        far: { shop: { prices: Int8Array.of(20, 30), tax: 2 } },
      }),
      run({ unit }, _, { near, far }) {
        unit.out = priceOf(near, unit.n) * priceOf(far.shop, unit.n);
      },
    });
    expect(await outputOf(system, { units: [1, 0] })).toEqual([224, 132]);
  });

  test("a member that a prepared record lacks is an error that names both", async () => {
    const system = defineEach({
      name,
      components,
      prepare: () => ({ shop: { tax: 1 } as Record<string, number> }),
      run({ unit }, _, { shop }) {
        unit.out = shop.taks;
      },
    });
    const { engine } = await start("simd", system);
    expect(() => engine.step()).toThrow(/in "shop", unknown value "taks"/);
  });

  test("arrays past `arrayCapacity` are an error that says to raise it", async () => {
    const system = defineEach({
      name,
      components,
      arrayCapacity: 2,
      prepare: () => ({ costs: [1, 2, 3] }),
      run({ unit }, _, { costs }) {
        unit.out = costs[0];
      },
    });
    const { engine } = await start("simd", system);
    expect(() => engine.step()).toThrow(/room for 2\. Raise "arrayCapacity"/);
  });
});

describe("the second argument", () => {
  test("has the tick, its length and the id", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }, context) {
        unit.out = context.tick * 10 + context.id + context.deltaTime;
      },
    });
    const { world } = await stepAll(system, { units: [0, 0], scene: { tickRate: 4 } }, 3);
    expect(fieldOf(world)).toEqual([31.25, 32.25]);
  });

  test.each(BODIES)("has the input: %s", async (body) => {
    const system = defineEach({
      name,
      components,
      run({ unit }, { input }) {
        unit.out = +input.held("go") + +input.pressed("go") * 10 + +input.released("go") * 100;
        unit.x = input.axis("turn");
        unit.y = input.pointer.y;
      },
    });
    const scene = {
      input: {
        go: ["KeyD"],
        aim: ["PointerOver"],
        turn: { negative: ["KeyD"], positive: ["KeyA"] },
      },
    };
    const { engine, world } = await start(body, system, { units: [0], scene });
    const step = () => engine.step() && [...fieldOf(world), ...fieldOf(world, "x")];
    engine.controls.press("KeyD");
    engine.controls.movePointer(3, 4);
    expect([step(), step()]).toEqual([
      [11, -1],
      [1, -1],
    ]);
    engine.controls.release("KeyD");
    expect([step(), fieldOf(world, "y")]).toEqual([[100, 0], [4]]);
  });

  test("another entity is read as it was when the system began", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }, { id, has, read }) {
        unit.n += 100;
        unit.slots[1] = id;
        const other = has(id - 1, Unit) ? id - 1 : id;
        unit.out = read(other, Unit).n + read(other, Unit).slots[1];
      },
    });
    expect(await outputOf(system)).toEqual([0, 0, 1, 2, 3]);
  });

  test("a component of either of two entities can be kept in a variable", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }, { read }) {
        let mark: { by: number };
        if (unit.n > 0) mark = read(unit.n, Mark);
        else mark = read(1, Mark);
        unit.out = mark.by;
      },
    });
    const marks = [7, 8].map((by) => ({ components: { Mark: { by } } }));
    expect(await outputOf(system, { units: [...marks, 2, 0, 1] })).toEqual([8, 7, 7]);
  });

  test("events come after the system, in order of id and then of asking", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }, { id, emit }) {
        unit.slots[0]++;
        const message = { what: id * 10, mood: unit.mood };
        for (let left = unit.n; left > 0; left--, message.what++) emit(Said, message);
        unit.out += unit.slots[0];
      },
    });
    const { said, world } = await stepAll(system, { units: [2, 0, 1, 0, 3] });
    expect(said).toEqual([10, 11, 30, 50, 51, 52]);
    expect(fieldOf(world)).toEqual([1, 1, 1, 1, 1]);
  });

  test("spawns take their ids in order of the spawner's", async () => {
    const PLAIN = Mark({ by: -1 });
    const system = defineEach({
      name,
      components,
      run({ unit }, { id, spawn }) {
        if (unit.n > 0) spawn("marker", Mark({ by: id }));
        else spawn(PLAIN);
      },
    });
    const { world } = await stepAll(system, { units: [1, 0, 1] });
    expect([4, 5, 6].map((id) => world.read(id, Mark).by)).toEqual([1, -1, 3]);
  });

  test("changes aim at this entity or another, come afterwards, and pass over the dead", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }, { id, has, add, remove, despawn }) {
        if (id === 1) despawn(2);
        if (id === 3) remove(Mark);
        if (id === 4) add(Mark, { by: 4, tint: 0x00ff_00ff });
        if (id >= 4) add(id === 4 ? 2 : 1, Mark, { by: id });
        if (id === 5) remove(2, Unit);
        unit.out = +has(2, Unit) + +has(3, Mark);
      },
    });
    const { world } = await stepAll(system, { units: [0, 0, unit({ Mark: {} }), 0, 0] });
    expect([fieldOf(world), [...world.find(Unit)]]).toEqual([
      [2, 2, 2, 2],
      [1, 3, 4, 5],
    ]);
    expect(Array.from(world.find(Mark), (id) => [id, world.read(id, Mark)])).toEqual([
      [1, { by: 5, tint: "#ffffff" }],
      [4, { by: 4, tint: "#00ff00" }],
    ]);
  });
});

describe.each(BODIES)("a mistake names the entity: %s", (body) => {
  test.each([3, -1, 0.5])("an index of %d writes nothing", async (n) => {
    const system = defineEach({
      name,
      components,
      run({ unit }) {
        unit.slots[unit.n] = 9;
      },
    });
    const bystander = { components: { Unit: {} } };
    const { engine, world } = await start(body, system, { units: [bystander, n, bystander] });
    expect(() => engine.step()).toThrow(
      `For entity 2: Unit.slots has no element ${n}, since its length is 3.`,
    );
    expect(fieldOf(world, "slots").flat()).toEqual(Array(9).fill(0));
  });

  test("an index outside a prepared array", async () => {
    const system = defineEach({
      name,
      components,
      prepare: () => ({ near: [1, 2], far: [3] }),
      run({ unit }, _, { near, far }) {
        unit.out = near[unit.n] + far[0];
      },
    });
    const { engine } = await start(body, system);
    expect(() => engine.step()).toThrow("For entity 3: near has no element 2");
  });

  test("reading a component that is missing", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }, { read }) {
        unit.out = read(4, Mark).by;
      },
    });
    const { engine } = await start(body, system);
    expect(() => engine.step()).toThrow("For entity 1: entity 4 has no Mark to read. Ask has(");
  });
});

test.each(["scalar", "simd"] as const)("what would be undefined is an error: %s", async (body) => {
  const COSTS = [1, 2];
  const SPEEDS: Record<string, number> = { chase: 2, flee: 3 };
  const system = defineEach({
    name,
    components,
    run({ unit }) {
      let speed: number;
      if (unit.n === 0) unit.out = SPEEDS[unit.mood];
      if (unit.n === 2) unit.out = COSTS[unit.n];
      if (unit.isAwake) speed = 1;
      unit.out += speed;
    },
  });
  for (const [n, words] of [
    "SPEEDS[unit.mood] has no value",
    "speed has no value",
    "COSTS has no element 2",
  ].entries()) {
    const { engine } = await start(body, system, { units: [n] });
    expect(() => engine.step()).toThrow(`For entity 1: ${words}`);
  }
});

describe("random()", () => {
  const draw = defineEach({
    name: "draw",
    components,
    run({ unit }, { random }) {
      for (let skip = unit.n; skip > 0; skip--) random();
      unit.out = random();
    },
  });
  const crowd = (count: number) => ({ units: [unit({}, { count })] });

  test("is spread evenly below 1, with no likeness between neighbours, draws or ticks", async () => {
    const { engine, world } = await start("simd", draw, crowd(10_000));
    const step = () => engine.step() && fieldOf(world);
    const [first, nextTick] = [step(), step()];
    const later = await start("simd", draw, {
      units: [unit({ Unit: { n: 1 } }, { count: 10_000 })],
    });
    later.engine.step();
    expect(first.every((value) => value >= 0 && value < 1)).toBe(true);
    for (const other of [[...first.slice(1), first[0]], nextTick, fieldOf(later.world)]) {
      const cells = Array(100).fill(0);
      for (const [at, value] of first.entries())
        cells[Math.floor(value * 10) * 10 + Math.floor(other[at] * 10)]++;
      // With 99 degrees of freedom, chance passes 150 once in a thousand times.
      expect(cells.reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0)).toBeLessThan(150);
    }
  });

  test("depends on the seed and the system's name, and not on what others draw", async () => {
    const renamed = defineEach({
      name: "other",
      components,
      run({ unit }, { random }) {
        unit.out = random();
      },
    });
    const [, alone] = await outputOf(draw, { units: [0, 0] });
    expect((await outputOf(draw, { units: [5, 0, 9] }))[1]).toBe(alone);
    expect(await outputOf(draw, { units: [0, 0], options: { seed: 99 } })).not.toContain(alone);
    expect(await outputOf(renamed, { units: [0, 0] })).not.toContain(alone);
  });

  test.each(BODIES)("leaves world.random be, and repeats after a rewind: %s", async (body) => {
    const { engine, world } = await start(body, draw);
    const timeline = new T.Timeline(engine);
    const state = [...world.random.state];
    engine.step(3);
    const drawn = fieldOf(engine.world);
    timeline.seek(1);
    expect(fieldOf(engine.world)).not.toEqual(drawn);
    engine.step(2);
    expect([fieldOf(engine.world), [...engine.world.random.state]]).toEqual([drawn, state]);
  });

  test("and the order of events are the same on any number of threads", async () => {
    const system = defineEach({
      name,
      components,
      run({ unit }, { id, random, emit }) {
        unit.out += random();
        if (random() < 0.0002) emit(Said, { what: id });
      },
    });
    const threads = nodeThreads(3);
    const shared = await start("simd", system, { ...crowd(70_001), options: { threads } });
    const workersTookPart = () => shared.engine.step() > 0 && threads.slicesByWorkers > 0;
    await expect.poll(workersTookPart, { timeout: 30_000, interval: 20 }).toBe(true);
    expect(system.report(shared.world).threads).toBe(3);
    const alone = await start("scalar", system, crowd(70_001));
    alone.engine.step(shared.engine.tick);
    expect([T.hashWorld(shared.world), shared.said]).toEqual([
      T.hashWorld(alone.world),
      alone.said,
    ]);
    expect(alone.said).not.toEqual([]);
    shared.engine.stop();
  });
});
