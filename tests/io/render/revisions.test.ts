import {
  definePlugin,
  defineSystem,
  Engine,
  Name,
  readScene,
  Timeline,
  type World,
} from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { Feed } from "../../../io/render/feed/feed.ts";

/** Three sprites, the last of them disabled, and a feed that has read them. */
async function watched(atTick2: (world: World) => void = () => {}) {
  const act = defineSystem({ name: "act", run: (world) => world.tick === 2 && atTick2(world) });
  const entities = [1, 1, 7].map((width) => ({
    enabled: width === 1,
    components: { Sprite: { width } },
  }));
  const plugins = ["ballistics", definePlugin({ name: "acting", update: [act] })];
  const engine = new Engine(await readScene({ plugins, entities }, nodeHost));
  const feed = new Feed(engine.world, { component: Sprite, fields: ["width"] }, false);
  function widths() {
    feed.markStale();
    feed.read();
    const { constant, words } = feed.mirror("width");
    const sent = Int32Array.from(feed.members.ids, (id) => constant ?? words[id]);
    return [...new Float32Array(sent.buffer)];
  }
  engine.step();
  expect(widths()).toEqual([1, 1]);
  return { engine, widths };
}

const WRITES: Record<string, [(world: World) => unknown, number[]]> = {
  set: [(world) => world.set(1, Sprite, { width: 5 }), [5, 1]],
  add: [(world) => world.add(1, Sprite, { width: 5 }), [5, 1]],
  "a view": [(world) => Object.assign(world.get(1, Sprite), { width: 5 }), [5, 1]],
  "a column": [(world) => world.columns(Sprite).width.fill(5, 1, 2), [5, 1]],
  "a spawn": [(world) => world.spawn(Sprite({ width: 5 })), [1, 1, 5]],
  "a batch": [(world) => world.spawnMany(2, Sprite({ width: 5 })), [1, 1, 5, 5]],
  enabling: [(world) => world.enable(3), [1, 1, 7]],
  "a swap of who is enabled": [(world) => [world.disable(1), world.enable(3)], [1, 7]],
  "a death and a birth": [(world) => [world.despawn(1), world.spawn(Sprite({ width: 5 }))], [1, 5]],
  "a creation": [(world) => world.create(Sprite({ width: 5 })), [1, 1, 5]],
  "removing and adding": [(world) => [world.remove(1, Sprite), world.add(1, Sprite)], [0, 1]],
};

test.each(Object.entries(WRITES))("a feed sees %s, and its rewind", async (_, [write, after]) => {
  const { engine, widths } = await watched(write);
  const timeline = new Timeline(engine);
  engine.step();
  widths();
  engine.step();
  expect(widths()).toEqual(after);
  timeline.seek(1);
  expect(widths()).toEqual([1, 1]);
});

test("a feed sees writes to columns that were taken earlier", async () => {
  let kept: Float32Array | undefined;
  const lent = await watched((world) => {
    kept = world.columns(Sprite).width;
  });
  lent.engine.step();
  lent.widths();
  kept?.fill(4);
  expect(lent.widths()).toEqual([4, 4]);

  const edited = await watched();
  const { width } = edited.engine.world.columns(Sprite);
  edited.engine.edit(() => width.fill(4));
  expect(edited.widths()).toEqual([4, 4]);
});

test("a revision stands while nothing is written, and is missing where nobody can tell", async () => {
  const { engine, widths } = await watched((world) => world.columns(Position));
  const { world } = engine;
  const before = world.revisionOf(Sprite);
  engine.step(3);
  widths();
  expect(before).toBeTypeOf("number");
  expect(world.revisionOf(Sprite)).toBe(before);
  expect([world.revisionOf(Position), world.revisionOf(Name)]).toEqual([undefined, undefined]);
});
