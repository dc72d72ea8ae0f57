import { query } from "bitecs";
import * as T from "tickloom";
import { expect, test } from "vitest";

const Every = T.defineComponent("Every", {
  byte: T.i8(),
  short: T.i16(),
  word: T.u32(),
  single: T.f32(),
  double: T.f64(),
  doubles: T.array(T.f64(), 2),
  flag: T.bool(),
});
const values = {
  byte: -3,
  short: -300,
  word: 4_000_000_000,
  single: -0.5,
  double: 0.1,
  doubles: [1e300, -2.5],
  flag: true,
};

async function playing(run: (world: T.World) => void, pool?: number): Promise<T.Engine> {
  const update = [{ name: "run", run }];
  const scene = await T.readScene({
    plugins: [T.definePlugin({ name: "test", components: [Every], update })],
    capacity: 200,
    prefabs: { thing: { components: { Every: values } } },
    entities: pool ? [{ prefab: "thing", count: 0, pool }] : [],
  });
  return new T.Engine(scene);
}

test("a prefab's values arrive whole in fields of every size", async () => {
  const engine = await playing((world) => [world.spawn("thing"), world.spawn("thing")]);
  engine.step();
  expect([1, 2].map((id) => engine.world.read(id, Every))).toEqual([values, values]);
});

test("bitecs sees spawns and despawns that follow its first call", async () => {
  const engine = await playing((world) => {
    const ids = [world.spawn("thing"), world.spawn("thing")];
    query(world, [Every]);
    world.spawn("thing");
    world.despawn(ids[0]);
  });
  engine.step();
  expect([...query(engine.world, [Every])].sort()).toEqual([2, 3]);
});

test.each([undefined, 70])(
  "spawns of every kind take the lowest free id, through rewinds (pool: %s)",
  async (pool) => {
    const [first, room] = pool ? [4096, pool] : [1, 200];
    const engine = await playing((world) => {
      const { random } = world;
      const taken = new Set(world.query());
      const expectLowest = (id: number) => {
        let lowest = first;
        while (taken.has(lowest)) lowest++;
        expect(id).toBe(lowest < first + room ? lowest : 0);
        if (id) taken.add(id);
      };
      for (let turn = 0; turn < 60; turn++) {
        const choice = random.integer(0, 9);
        if (choice < 4) expectLowest(world.trySpawn("thing"));
        else if (choice === 4) expectLowest(world.trySpawn("thing", Every({ byte: 1 })));
        else if (choice === 5) world.trySpawnMany(2, "thing").forEach(expectLowest);
        else world.despawn(first + random.integer(0, room - 1));
      }
    }, pool);
    const timeline = new T.Timeline(engine);
    engine.step(30);
    const hash = T.hashWorld(engine.world);
    timeline.seek(7);
    engine.step(23);
    expect(T.hashWorld(engine.world)).toBe(hash);
  },
);
