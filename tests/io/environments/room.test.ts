import { definePlugin, defineSystem, hashWorld, readScene, type World } from "tickloom";
import { Position } from "tickloom/components/motion";
import { createBatch, defineEnvironment } from "tickloom/io/environments";
import { expect, test } from "vitest";

const DEFAULT_ROOM = 8192;
const dots = (world: World) => world.query(Position).length;

/** In each tick of its world, `grow` is told by how much the agent wants it to. */
async function crowdBatch(grow: (world: World, count: number) => void, scene = {}, worlds = 3) {
  const run = (world: World) => {
    if (world.input.held("grow")) grow(world, world.random.integer(1, 30));
  };
  const plugin = definePlugin({
    name: "crowd",
    components: [Position],
    update: [defineSystem({ name: "grow", run })],
  });
  const seen: { hash: unknown; capacity: number; idLimit: number }[] = [];
  const environment = defineEnvironment({
    scene: "unused",
    observation: { size: 1 },
    observe(world, into) {
      into[0] = dots(world);
      seen.push({ hash: hashWorld(world), capacity: world.capacity, idLimit: world.idLimit });
    },
    actions: { choices: 2 },
    act: (agent, [action]) => agent.set("grow", action),
    score: dots,
    maxSteps: 8,
  });
  const prefabs = {
    dot: { components: { Position: { x: { between: [0, 1] } } } },
    pooled: { components: { Position: {} } },
  };
  const data = { plugins: [plugin], input: { grow: ["KeyG"] }, prefabs, entities: [], ...scene };
  return { batch: await createBatch(environment, await readScene(data), { worlds }), seen };
}

const oneByOne = (world: World, count: number) => {
  for (let left = count; left > 0; left--) world.spawn("dot");
};

function unseen(world: World, count: number): void {
  try {
    oneByOne(world, count);
  } catch {
    // As a game might, which does without.
  }
}

test.each([
  ["one at a time", oneByOne, [], 0],
  ["many at a time", (world, count) => world.spawnMany(count, "dot"), [], 0],
  ["if there is room", (world, count) => world.trySpawnMany(100 * count, "dot"), [], 0],
  ["with errors caught", unseen, [], 0],
  ["beside a crowd", oneByOne, [{ prefab: "dot", count: 100 }], 100],
  [
    "beside a pool",
    (world) => world.spawnMany(700, "dot"),
    [{ prefab: "pooled", count: 1, pool: 40 }],
    40,
  ],
])(
  "a world with no capacity spawns %s as if it had all its room",
  async (_, grow, entities, taken) => {
    const results = [];
    for (const capacity of [undefined, DEFAULT_ROOM + taken]) {
      const { batch, seen } = await crowdBatch(grow, { entities, capacity }, 2);
      const steps = [];
      for (let step = 0; step < 10; step++) {
        await batch.step([1, step % 2]);
        steps.push([...batch.rewards, ...batch.truncated, ...batch.seeds]);
      }
      results.push([steps, seen.map(({ hash, capacity }) => [hash, capacity])]);
    }
    expect(results[0]).toEqual(results[1]);
  },
);

test("only the worlds that need more room get it", async () => {
  const { batch, seen } = await crowdBatch((world) => oneByOne(world, 40));
  await batch.step([0, 1, 0]);
  await batch.step([0, 1, 0]);
  expect(seen.slice(-3).map(({ idLimit }) => idLimit)).toEqual([32, 128, 32]);
});

test("the default capacity is still the limit", async () => {
  const { batch } = await crowdBatch((world) => world.spawnMany(DEFAULT_ROOM / 2, "dot"), {}, 1);
  for (const _ of [1, 2]) await batch.step([1]);
  await expect(batch.step([1])).rejects.toThrow("the world's capacity of 8192 has room for 0.");
});

test("a game that plays differently the second time is an error when it must grow", async () => {
  let calls = 0;
  const { batch } = await crowdBatch((world) => oneByOne(world, 20 + calls++), {}, 1);
  await batch.step([1]);
  await expect(batch.step([1])).rejects.toThrow("played differently when it was made again");
});
