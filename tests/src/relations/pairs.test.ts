import * as T from "tickloom";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bare } from "../../support/bare.ts";

const Likes = T.defineRelation("Likes", { fields: { much: T.u8(1), why: T.text("fate") } });
const Follows = T.defineRelation("Follows", { exclusive: true, fields: { gap: T.f32(0.1) } });
const Needs = T.defineRelation("Needs", { despawnWith: true });
const relations = [Likes, Follows, Needs];
const crowd = (count, parts = {}) => bare({ relations, ...parts }, { entities: [{ count }] });

test("a pair is found from both ends, in ascending order", async () => {
  const engine = await crowd(12);
  const likes = engine.world.pairs(Likes);
  engine.edit(() => {
    for (const target of [11, 2, 5]) likes.add(5, target);
    likes.add(3, 2);
  });
  expect([likes.targetsOf(5), likes.sourcesOf(2)]).toEqual([
    [2, 5, 11],
    [3, 5],
  ]);
  expect([likes.sources(), likes.targets(), likes.size]).toEqual([[3, 5], [2, 5, 11], 4]);
  expect([likes.has(2, 5), likes.targetOf(5), likes.targetOf(2)]).toEqual([false, 2, 0]);
});

test("fields are held as a component's are, and a refused value changes nothing", async () => {
  const engine = await crowd(3);
  engine.edit((world) => {
    const follows = world.pairs(Follows);
    follows.add(1, 2);
    expect(() => follows.add(1, 3, { gap: "far" })).toThrow("Follows.gap: expected a number");
    expect(() => follows.set(1, 2, { gap: 5, gpa: 1 })).toThrow('Did you mean "gap"?');
    expect(follows.read(1, 2)).toEqual({ gap: Math.fround(0.1) });
  });
});

test("mistakes are named", async () => {
  const engine = await crowd(3);
  const likes = engine.world.pairs(Likes);
  for (const call of ["add", "remove", "set"]) {
    expect(() => likes[call](1, 2, {})).toThrow("cannot change between ticks");
  }
  expect(() => likes.read(1, 2)).toThrow("There is no Likes pair from entity 1 to entity 2.");
  engine.edit(() => {
    expect(() => likes.add(1, 9)).toThrow("Cannot add Likes: the target 9 is not alive.");
    expect(() => likes.add(1.5, 2)).toThrow("the source 1.5 is not alive");
    likes.add(2, 1);
  });
  expect(likes.has(1, 2 ** 24 + 1)).toBe(false);
  expect(() => engine.world.pairs(T.defineRelation("Likes"))).toThrow(`a plugin's "relations"`);
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  T.defineRelation("A", { exlusive: true });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('Did you mean "exclusive"?'));
  for (const field of [T.entity(), T.array(T.u8(), 2), T.list(T.u8())]) {
    expect(() => T.defineRelation("A", { fields: { field } })).toThrow("A.field: a pair's field");
  }
  await expect(crowd(1, { components: [T.defineComponent("Likes")] })).rejects.toThrow("twice");
});

test("despawnWith takes a whole chain by the end of the tick, and cycles end", async () => {
  const engine = await crowd(5);
  engine.edit((world) => {
    for (const [from, to] of [
      [2, 1],
      [3, 2],
      [1, 3],
      [3, 4],
    ])
      world.pairs(Needs).add(from, to);
    world.despawn(1);
    expect(world.alive(2)).toBe(true);
  });
  expect([1, 2, 3, 4, 5].filter((id) => engine.world.alive(id))).toEqual([4, 5]);
});

test("onDeinit still sees the entity's pairs", async () => {
  const seen = [];
  const onDeinit = ({ world }, id) => seen.push(world.pairs(Likes).sourcesOf(id));
  const Idol = T.defineBehaviour("Idol", { onDeinit });
  const entities = [{ name: "idol", components: { Idol: {} } }, { relations: { Likes: "idol" } }];
  const engine = await bare({ relations, components: [Idol] }, { entities });
  engine.edit((world) => world.despawn(1));
  expect([seen, engine.world.pairs(Likes).size]).toEqual([[[2]], 0]);
});

test("worlds of one scene share no pairs and no fields", async () => {
  const first = await crowd(3);
  first.edit((world) => world.pairs(Likes).add(1, 2));
  const second = T.resume(new T.Snapshot(first.world));
  second.edit((world) => {
    world.pairs(Likes).set(1, 2, { much: 9 });
    world.pairs(Likes).add(3, 2);
  });
  const likes = first.world.pairs(Likes);
  expect([likes.sourcesOf(2), likes.read(1, 2).much]).toEqual([[1], 1]);
});

test("an unused relation adds nothing to the hash, and every pair and value does", async () => {
  const engine = await crowd(3);
  const hashes = [T.hashWorld((await crowd(3, { relations: [] })).world)];
  const likes = engine.world.pairs(Likes);
  for (const values of [{}, { much: 2 }, { why: "wit" }]) {
    engine.edit(() => likes.add(1, 2, values));
    hashes.push(T.hashWorld(engine.world));
  }
  expect(new Set(hashes).size).toBe(4);
  engine.edit(() => likes.remove(1, 2));
  expect(T.hashWorld(engine.world)).toBe(hashes[0]);
});

test("a game whose pairs churn passes verify, and replays", async () => {
  const churn = T.defineSystem({
    name: "churn",
    run(world) {
      const anyone = () => world.random.integer(1, 8);
      world.pairs(Likes).add(anyone(), anyone(), { much: world.tick });
      world.pairs(Follows).add(anyone(), anyone());
      if (world.entityCount > 8) return;
      world.despawn(world.pairs(Likes).sources()[0]);
    },
  });
  const refill = T.defineSystem({ name: "refill", run: (w) => w.spawnMany(8 - w.entityCount) });
  const game = T.definePlugin({ name: "game", relations, update: [refill, churn] });
  const host = { plugins: { game } };
  const engine = await T.createEngine({ plugins: ["game"], capacity: 8, entities: [] }, { host });
  expect((await T.verifyRun(engine.world.scene, { ticks: 60 })).divergence).toBeUndefined();
  const timeline = new T.Timeline(engine);
  engine.step(60);
  const replay = await T.replayRecording(await T.saveRecording(timeline), { host });
  expect(replay.mismatch).toBeUndefined();
  expect(T.hashWorld(replay.engine.world)).toBe(T.hashWorld(engine.world));
});

describe("a save", () => {
  const hostOf = (...relations) => ({
    plugins: { game: T.definePlugin({ name: "game", relations }) },
  });
  const Mood = T.defineEnum(["calm", "wild"]);
  const fields = { much: T.f64(), mood: T.oneOf(Mood), why: T.text() };

  async function save() {
    const Old = T.defineRelation("Likes", { fields });
    const scene = { plugins: ["game"], entities: [{ count: 3 }] };
    const engine = await T.createEngine(scene, { host: hostOf(Old) });
    engine.edit((world) => {
      world.pairs(Old).add(1, 3, { much: -0, why: "wit" });
      world.pairs(Old).add(1, 2, { much: 300, mood: "wild" });
    });
    return { bytes: await T.saveGame(engine), hash: T.hashWorld(engine.world) };
  }

  test("keeps its hash when the relation gains a field", async () => {
    const { bytes, hash } = await save();
    const New = T.defineRelation("Likes", { fields: { ...fields, age: T.f32(0.1) } });
    const { engine, unplaced } = await T.openGame(bytes, { host: hostOf(New) });
    expect([T.hashWorld(engine.world), unplaced]).toEqual([hash, []]);
    const values = { much: -0, mood: "calm", why: "wit", age: Math.fround(0.1) };
    expect(engine.world.pairs(New).read(1, 3)).toEqual(values);
  });

  test("converts its fields, and names each loss", async () => {
    const mood = T.oneOf(T.defineEnum(["sad", "calm", "wild"]));
    const New = T.defineRelation("Likes", { exclusive: true, fields: { much: T.u8(7), mood } });
    const { engine, unplaced } = await T.openGame((await save()).bytes, { host: hostOf(New) });
    const likes = engine.world.pairs(New);
    expect([likes.targetsOf(1), likes.read(1, 2)]).toEqual([[2], { much: 7, mood: "wild" }]);
    expect(unplaced).toEqual([
      "the field Likes.why",
      "the value 300 of Likes.much",
      "all but the first target of each source of Likes, which is exclusive",
    ]);
  });

  test("names a relation that is gone", async () => {
    const { unplaced } = await T.openGame((await save()).bytes, { host: hostOf() });
    expect(unplaced).toEqual(["the state part Likes"]);
  });

  test("refuses a state part of the same name that holds something else", async () => {
    const part = T.defineStatePart({
      name: "Likes",
      create: () => [],
      save: (s) => s,
      restore() {},
    });
    const host = { plugins: { game: T.definePlugin({ name: "game", stateParts: [part] }) } };
    const engine = await T.createEngine({ plugins: ["game"], entities: [] }, { host });
    engine.edit((world) => world.part(part).push(1));
    const opening = T.openGame(await T.saveGame(engine), { host: hostOf(Likes) });
    await expect(opening).rejects.toThrow("does not hold the pairs of a relation");
  });
});
