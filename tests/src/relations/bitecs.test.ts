import * as bitecs from "bitecs";
import { beforeEach, expect, test, vi } from "vitest";

/** What bitecs has been asked to do, and whether it does nothing. */
const spy = { isStubbed: false, adds: 0, graph: undefined };

function addComponent(world, id, component) {
  spy.adds++;
  spy.graph = world;
  return spy.isStubbed || bitecs.addComponent(world, id, component);
}

// Test files share their modules, so this one loads an engine that no other gets.
vi.resetModules();
vi.doMock("bitecs", () => ({ ...bitecs, addComponent }));
const { defineRelation, restore, Snapshot } = await import("tickloom");
const { bare } = await import("../../support/bare.ts");
vi.doUnmock("bitecs");
vi.resetModules();

beforeEach(() => {
  Object.assign(spy, { isStubbed: false, adds: 0 });
});

const Likes = defineRelation("Likes");
const crowd = (count) => bare({ relations: [Likes] }, { entities: [{ count }] });

test.each([
  [false, [[2], [1], [1], [2]]],
  [true, [[], [], [], []]],
])("every list comes from bitecs (stubbed out: %s)", async (isStubbed, lists) => {
  spy.isStubbed = isStubbed;
  const engine = await crowd(2);
  const likes = engine.world.pairs(Likes);
  engine.edit(() => likes.add(1, 2));
  expect([likes.targetsOf(1), likes.sourcesOf(2), likes.sources(), likes.targets()]).toEqual(lists);
  expect(engine.world.state.registry).toBeUndefined();
});

test("the index stays small, and right, while targets come and go", async () => {
  const engine = await crowd(6000);
  const likes = engine.world.pairs(Likes);
  let mostComponents = 0;
  engine.edit((world) => {
    likes.add(1, 2);
    for (let target = 3; target <= 6000; target++) {
      likes.add(2, target);
      world.despawn(target);
      if (target % 100 > 0) continue;
      mostComponents = Math.max(mostComponents, bitecs.getWorldComponents(spy.graph).length);
    }
  });
  expect([likes.sources(), likes.targets(), likes.sourcesOf(2)]).toEqual([[1], [2], [1]]);
  // Two for each of 6,000 targets, if none were ever let go.
  expect(mostComponents).toBeLessThan(2100);
  expect(spy.adds).toBeLessThan(6100);
});

test("a restore gives bitecs only the pairs that differ", async () => {
  const engine = await crowd(200);
  const likes = engine.world.pairs(Likes);
  engine.edit(() => {
    for (let id = 2; id <= 200; id++) likes.add(id, 1);
  });
  const snapshot = new Snapshot(engine.world);
  engine.edit(() => likes.remove(2, 1));
  spy.adds = 0;
  restore(engine, snapshot);
  expect([spy.adds, likes.sourcesOf(1).length]).toEqual([1, 199]);
});

test("a pair past the limit is refused", async () => {
  spy.isStubbed = true;
  const engine = await crowd(1000);
  const likes = engine.world.pairs(Likes);
  engine.edit(() => {
    for (let nth = 0; nth < 100_000; nth++) likes.add(1 + (nth % 1000), 1 + Math.floor(nth / 1000));
    expect(() => likes.add(1, 1000)).toThrow("holds at most 100000 pairs. For a crowd, use");
  });
  expect(likes.size).toBe(100_000);
});
