import { Ajv } from "ajv";
import * as T from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position } from "tickloom/components/motion";
import { nodeHost } from "tickloom/io/node";
import { describe, expect, test } from "vitest";
import { hostWith } from "../../support/play.ts";

const Tower = T.defineComponent("Tower", { turret: T.entity(), cost: T.u16(10) });
const Gun = T.defineComponent("Gun", { ring: T.entity(), base: T.entity(), power: T.f32(1) });
const Ring = T.defineComponent("Ring", { radius: T.f32() });
const Focus = T.defineResource("Focus", { on: T.entity() });

const prefabs = {
  gun: {
    components: { Position: {}, Gun: { ring: "../ring", base: ".." } },
    children: { muzzle: { components: { Position: {}, Parent: { x: 5 } } } },
  },
  tower: {
    components: { Position: {}, Tower: { turret: "./turret" } },
    children: {
      turret: { prefab: "gun", components: { Parent: { y: 2 } } },
      ring: { components: { Ring: { radius: { between: [40, 60] } } } },
    },
  },
};

function open(scene: object, parts: object = {}) {
  const game = T.definePlugin({ name: "game", components: [Tower, Gun, Ring], resources: [Focus] });
  const plugins = [game, T.definePlugin({ name: "more", ...parts })];
  return T.createEngine({ plugins, prefabs, entities: [], ...scene }, { host: nodeHost });
}

/** Runs `change` in a tick of its own. */
async function after(scene: object, change: (world: T.World) => void) {
  const system = T.defineSystem({ name: "change", run: change });
  const engine = await open(scene, { update: [system] });
  engine.step();
  return engine.world;
}

const childrenOf = (world: T.World, id: number) =>
  [...world.find(Parent)].filter((child) => world.read(child, Parent).entity === id);

function expectWholeTowers(world: T.World, count: number) {
  expect([world.find(Tower).length, world.entityCount]).toEqual([count, count * 4]);
  for (const tower of world.find(Tower)) {
    const { turret } = world.read(tower, Tower);
    const { ring, base } = world.read(turret, Gun);
    const parents = [turret, ring].map((id) => world.read(id, Parent).entity);
    if (base !== tower || parents.some((id) => id !== tower))
      expect.fail(`tower ${tower} is mixed up`);
  }
}

describe("in a scene", () => {
  test("children are tied to their parent, refer to each other, and start in place", async () => {
    const entry = { name: "keep", prefab: "tower", components: { Position: { x: 100 } } };
    const { world } = await open({ entities: [entry] });
    expectWholeTowers(world, 1);
    const [muzzle] = childrenOf(world, world.only(Gun));
    expect(world.read(muzzle, Position)).toEqual({ x: 105, y: 2 });
    expect(T.originOf(world, world.named("keep"))?.entry).toEqual(entry);
  });

  test.each([false, true])("each of a count has its own children (pool: %s)", async (pool) => {
    // The pool at the end parts the plain ids, in the middle of the children.
    const entities = [
      { prefab: "tower", count: 1500, pool },
      { count: 0, pool: 8 },
    ];
    const { world } = await open({ entities });
    expectWholeTowers(world, 1500);
    const radii = [...world.query(Ring)].map((id) => world.read(id, Ring).radius);
    expect(new Set(radii).size).toBeGreaterThan(1000);
  });

  test("an heir and an entry change, add, replace and leave out children", async () => {
    const heavy = {
      extends: "tower",
      children: {
        turret: { components: { Gun: { power: 3 } }, children: { muzzle: null } },
        flag: { enabled: false },
      },
    };
    const { world } = await open({
      prefabs: { ...prefabs, heavy, plain: {} },
      entities: [{ prefab: "heavy", children: { ring: { prefab: "plain" } } }],
    });
    const [turret, ring, flag] = childrenOf(world, world.only(Tower));
    expect(world.read(turret, Gun)).toEqual({ power: 3, ring, base: world.only(Tower) });
    expect(world.read(turret, Parent).y).toBe(2);
    expect([world.has(ring, Ring), world.active(flag), world.entityCount]).toEqual([
      false,
      false,
      4,
    ]);
  });

  test("a scene with no host gets the plugin that ties children", async () => {
    const { world } = await T.createEngine({ entities: [{ children: { a: {} } }] });
    expect(childrenOf(world, 1)).toEqual([2]);
  });

  test("an entity whose name looks like a path is still found by it", async () => {
    const entities = [{ name: "../a" }, { components: { Tower: { turret: "../a" } } }];
    const { world } = await open({ entities });
    expect(world.read(2, Tower).turret).toBe(1);
  });
});

describe("in a system", () => {
  test("spawnMany gives the roots, and the world that as many spawns give", async () => {
    const scene = { entities: [{ prefab: "tower", count: 0, pool: 5 }] };
    const one = await after(scene, (world) => {
      for (let left = 5; left > 0; left--) world.spawn("tower", Tower({ cost: 7 }));
    });
    const many = await after(scene, (world) => {
      expect([...world.spawnMany(5, "tower", Tower({ cost: 7 }))]).toEqual([...world.find(Tower)]);
    });
    expectWholeTowers(many, 5);
    expect(many.read(many.find(Tower)[4], Tower).cost).toBe(7);
    expect(T.hashWorld(many)).toBe(T.hashWorld(one));
  });

  test("a child's prefab spawned alone has no parent and no siblings", async () => {
    const world = await after({}, (world) => world.spawn("gun"));
    expect(world.read(world.only(Gun), Gun)).toMatchObject({ ring: 0, base: 0 });
  });

  test("without room for a whole family, or with a refused value, none of it is made", async () => {
    const world = await after({ capacity: 11 }, (world) => {
      expect(() => world.spawn("tower", Tower({ cost: "x" }))).toThrow("Tower.cost");
      expect(() => world.spawnMany(3, "tower")).toThrow("capacity of 11 has room for 2");
      expect(world.entityCount).toBe(0);
      expect(world.trySpawnMany(3, "tower")).toHaveLength(2);
      expect(world.trySpawn("tower")).toBe(0);
      expect(() => world.spawn("tower")).toThrow('Cannot spawn "tower" with its children');
    });
    expectWholeTowers(world, 2);
  });

  test("children that outlive their parent keep their places in the pool", async () => {
    const engine = await open(
      { entities: [{ prefab: "tower", pool: true }] },
      {
        update: [
          T.defineSystem({
            name: "cut",
            run(world) {
              if (world.tick > 1)
                return expect(() => world.spawn("tower")).toThrow("their pool of 3");
              world.remove(world.only(Ring), Parent);
              world.despawn(world.only(Tower));
            },
          }),
        ],
      },
    );
    engine.step();
    engine.step();
    expect(engine.world.entityCount).toBe(1);
  });

  test("a created family joins together, and each hook fires once, on final values", async () => {
    const seen: unknown[] = [];
    const Watch = T.defineBehaviour("Watch", {
      onInit: ({ world }, id) =>
        seen.push([
          world.read(id, Position).x,
          world.read(world.read(id, Parent).entity, Tower).cost,
        ]),
      onDeinit: () => seen.push("gone"),
    });
    const run = (world: T.World) => {
      if (world.tick === 1) {
        world.create("post", Position({ x: 9 }), Tower({ cost: 7 }));
        seen.push(world.query(Parent).length);
      }
      if (world.tick === 3) world.destroy(world.only(Tower));
    };
    const post = {
      children: { eye: { components: { Watch: {}, Position: {}, Parent: { x: 1 } } } },
    };
    const engine = await open(
      { prefabs: { post } },
      { components: [Watch], update: [T.defineSystem({ name: "run", run })] },
    );
    for (let tick = 0; tick < 4; tick++) engine.step();
    expect(seen).toEqual([0, [10, 7], "gone"]);
  });

  test("families are rewound and saved", async () => {
    const churn = T.defineSystem({
      name: "churn",
      run(world) {
        world.trySpawnMany(2, "tower");
        world.create("gun");
        if (world.tick % 2 === 0) world.despawn(world.random.pick(world.find(Tower)));
      },
    });
    const start = () =>
      open({ entities: [{ prefab: "tower", count: 2, pool: 9 }] }, { update: [churn] });
    const scene = (await start()).world.scene;
    const { engine, divergence } = await T.verifyRun(scene, { ticks: 12 });
    expect(divergence).toBeUndefined();
    const other = new T.Engine(scene);
    await T.loadGame(other, T.saveGame(engine));
    for (const each of [engine, other, engine, other]) each.step();
    expect(T.hashWorld(other.world)).toBe(T.hashWorld(engine.world));
  });
});

describe("what is refused", () => {
  const chain = (length: number, children: (next: object) => object) =>
    Object.fromEntries(
      Array.from({ length }, (_, at) => [
        `p${at}`,
        at + 1 < length ? { children: children({ prefab: `p${at + 1}` }) } : {},
      ]),
    );

  test.each([
    [
      'prefabs.b.children.y.prefab: prefabs contain each other, so a spawn would never end: "a" → "b" → "a"',
      {
        prefabs: {
          a: { children: { x: { prefab: "b" } } },
          b: { children: { y: { prefab: "a" } } },
        },
      },
    ],
    [
      "prefabs.b.extends: prefabs contain each other",
      { prefabs: { a: { children: { x: { prefab: "b" } } }, b: { extends: "a" } } },
    ],
    ["deeper than the limit of 16 levels", { prefabs: chain(18, (a) => ({ a })) }],
    ["deeper than the limit of 16 levels", { prefabs: chain(3000, (a) => ({ a })) }],
    ["past the limit of 1024", { prefabs: chain(15, (a) => ({ a, b: a, c: a })) }],
    [
      "describe more than the limit of 250000",
      {
        prefabs: chain(10, (a) => ({ a, b: a })),
        entities: Array(250).fill({ prefab: "p0", children: { c: {} } }),
      },
    ],
    [
      "entities[0].count: this takes the scene past",
      { entities: [{ prefab: "tower", count: 5e6 }] },
    ],
    ["need 8, not 7", { capacity: 7, entities: [{ prefab: "tower", count: 2 }] }],
    [
      'children.rign: unknown child "rign". Did you mean "ring"?',
      { entities: [{ prefab: "tower", children: { rign: null } }] },
    ],
    [
      'Gun.ring: "../ring" leads nowhere',
      { entities: [{ prefab: "tower", children: { ring: null } }] },
    ],
    ['"./x" leads nowhere', { entities: [{ components: { Tower: { turret: "./x" } } }] }],
    [
      'unknown entity "./x"',
      { prefabs: {}, entities: [{ components: { Tower: { turret: "./x" } } }] },
    ],
    ["an entry has no parent", { entities: [{ components: { Tower: { turret: ".." } } }] }],
    ["a resource has no family", { resources: { Focus: { on: "./x" } } }],
    ['cannot be named "a/b"', { entities: [{ children: { "a/b": {} } }] }],
    [
      'children.a.prefab: unknown prefab "gnu"',
      { entities: [{ children: { a: { prefab: "gnu" } } }] },
    ],
  ])("%s", async (message, scene) => {
    await expect(open(scene)).rejects.toThrow(message);
  });

  test("a plugin's check reports at the child's own line", async () => {
    const text = `{ "entities": [{ "count": 2, "components": { "Position": {} }, "children": {
      "fine": {},
      "loose": { "components": { "Parent": { "x": 1 } } } } }] }`;
    await expect(T.readScene("a.json", hostWith({ "a.json": text }))).rejects.toThrow(
      "a.json:3:16: entities[0].children.loose: Parent has an offset",
    );
  });

  test("the JSON Schema checks children at any depth", async () => {
    const schema = T.sceneSchema((await open({})).world.scene.catalogue);
    const validate = new Ajv({ strictTypes: false }).compile(schema);
    const deep = (b: unknown) =>
      validate({ prefabs, entities: [{ children: { a: { children: { b } } } }] });
    expect([null, { components: { Ring: { radius: 1 } } }].map(deep)).toEqual([true, true]);
    const wrong = [
      { components: { Rign: {} } },
      { components: { Ring: { radius: "" } } },
      { count: 2 },
    ];
    expect(wrong.map(deep)).toEqual([false, false, false]);
  });
});
