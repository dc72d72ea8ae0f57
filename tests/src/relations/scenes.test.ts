import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import * as T from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { describe, expect, test } from "vitest";
import { Owes, Purse, village } from "../../../docs/examples/debts.ts";

const Likes = T.defineRelation("Likes", { fields: { much: T.u8(1), why: T.text() } });
const Follows = T.defineRelation("Follows", { exclusive: true });
const game = T.definePlugin({ name: "game", relations: [Likes, Follows] });
const host = { ...nodeHost, plugins: { game } };
const sceneOf = (entities, prefabs = {}) => ({
  plugins: ["game"],
  prefabs,
  entities: [...entities, { name: "ann" }, { name: "bob" }],
});
const start = (...parts) => T.createEngine(sceneOf(...parts), { host });

/** An entity's pairs, as fields by the name or id of the target. */
function pairsOf(world, relation, source) {
  const pairs = world.pairs(relation);
  const nameOf = (id) => (world.has(id, T.Name) ? world.read(id, T.Name).value : id);
  return Object.fromEntries(
    pairs.targetsOf(source).map((id) => [nameOf(id), pairs.read(source, id)]),
  );
}

test("the manual's scene pays its debts in three ticks", async () => {
  const [, text] = readFileSync("docs/relations.md", "utf8").match(/```jsonc\n([^`]*)```/);
  const engine = await T.createEngine({ ...JSON.parse(text), plugins: [village] });
  engine.step(3);
  expect([1, 2, 3].map((id) => engine.get(id, Purse).coins)).toEqual([6, 3, 1]);
  expect(engine.world.pairs(Owes).size).toBe(0);
});

test("an entry merges with its prefabs, and an exclusive target replaces theirs", async () => {
  const prefabs = {
    fan: { relations: { Likes: { ann: { much: 5 }, bob: {} }, Follows: "ann" } },
    poet: { extends: "fan", relations: { Likes: { ann: { why: "wit" } } } },
  };
  const { world } = await start(
    [
      { prefab: "poet", relations: { Likes: { bob: null }, Follows: ["bob"] } },
      { prefab: "poet", relations: { Likes: null } },
    ],
    prefabs,
  );
  expect([1, 2].map((id) => [pairsOf(world, Likes, id), pairsOf(world, Follows, id)])).toEqual([
    [{ ann: { much: 5, why: "wit" } }, { bob: {} }],
    [{}, { ann: {} }],
  ]);
});

test("each of a pooled entry's entities gets its own values", async () => {
  const ann = { much: { each: [4, 5, 6] }, why: { pick: ["wit"] } };
  const entry = { prefab: "fan", count: 3, pool: true, relations: { Likes: { ann } } };
  const { world } = await start([{ count: 2 }, entry], { fan: {} });
  const fans = world.pairs(Likes).sourcesOf(world.named("ann"));
  expect(fans.map((id) => pairsOf(world, Likes, id).ann)).toEqual(
    [4, 5, 6].map((much) => ({ much, why: "wit" })),
  );
});

test("a spawn looks its targets up, and a batch draws as single spawns do", async () => {
  const fan = { relations: { Likes: { ann: { much: { between: [0, 255] } }, bob: {} } } };
  const scene = [[{ prefab: "fan", count: 0, pool: 8 }], { fan }];
  const [single, batch] = [await start(...scene), await start(...scene)];
  for (const engine of [single, batch]) engine.edit((world) => world.despawn(world.named("bob")));
  single.edit((world) => [1, 2, 3].map(() => world.spawn("fan")));
  batch.edit((world) => world.spawnMany(3, "fan"));
  const likes = batch.world.pairs(Likes);
  expect([likes.size, likes.targets()]).toEqual([3, [batch.world.named("ann")]]);
  expect(T.hashWorld(batch.world)).toBe(T.hashWorld(single.world));
});

test("paths tie each family together, at a load and at a spawn", async () => {
  const squad = {
    relations: { Follows: "./scout" },
    children: { scout: { relations: { Follows: "../medic" } }, medic: { prefab: "medic" } },
  };
  const medic = { relations: { Follows: ".." } };
  const entities = [{ prefab: "medic" }, { prefab: "squad", count: 2 }, { prefab: "squad" }];
  const engine = await start(entities, { squad, medic });
  const roots = [2, 3, 4];
  engine.edit((world) => roots.push(world.spawn("squad")));
  const follows = engine.world.pairs(Follows);
  const next = (id) => follows.targetOf(id);
  expect(roots.map((root) => next(next(next(root))))).toEqual(roots);
  expect([follows.size, follows.targets().length, next(1)]).toEqual([12, 12, 0]);
});

test("a save whose scene writes a relation that is gone still opens", async () => {
  const bytes = await T.saveGame(await start([{ relations: { Follows: "ann" } }]));
  const plugins = { game: T.definePlugin({ name: "game", relations: [Likes] }) };
  const { unplaced } = await T.openGame(bytes, { host: { ...host, plugins } });
  expect(unplaced).toContain("the state part Follows");
});

test("a migration renames a relation and converts its field, in pairs and in prefabs", async () => {
  const fan = { relations: { Likes: { ann: { much: 50 } } } };
  const bytes = await T.saveGame(await start([{ prefab: "fan" }], { fan }));
  const Loves = T.defineRelation("Loves", { fields: { share: T.f32() } });
  function migrate(save) {
    save.rename("Likes", "Loves");
    save.renameField("Loves", "much", "share");
    save.convertField("Loves", "share", (percent) => percent / 100);
    save.removeField("Loves", "why");
  }
  const migrations = [{ version: 2, migrate }];
  const plugins = { game: T.definePlugin({ name: "game", relations: [Loves], migrations }) };
  const { engine, unplaced } = await T.openGame(bytes, { host: { ...host, plugins } });
  engine.edit((world) => world.spawn("fan"));
  const pairs = { ann: { share: 0.5 } };
  expect([1, 4].map((id) => pairsOf(engine.world, Loves, id))).toEqual([pairs, pairs]);
  expect(unplaced).toEqual([]);
});

describe("the loader and the schema", async () => {
  const { catalogue } = await T.readScene(sceneOf([]), host);
  const validate = new Ajv({ strictTypes: false }).compile(T.sceneSchema(catalogue));

  test.each(["ann", ["ann", "bob"], { ann: { much: { between: [1, 2] } } }, null])(
    "both accept %j",
    async (targets) => {
      const holder = { relations: { Likes: targets } };
      const scene = sceneOf([{ ...holder, children: { child: holder } }], { holder });
      await T.readScene(scene, host);
      expect(validate(scene)).toBe(true);
    },
  );

  test.each([
    [{ Lkes: "ann" }, 'relations.Lkes: unknown relation "Lkes". Did you mean "Likes"?'],
    [{ Likes: 3 }, "relations.Likes: expected an entity's name, a list of names, or an object"],
    [{ Likes: ["ann", 3] }, "relations.Likes[1]: expected an entity's name, not 3."],
    [{ Likes: { ann: { mcuh: 1 } } }, 'Likes.ann.mcuh: unknown field "mcuh". Did you mean "much"?'],
    [{ Likes: { ann: { much: 300 } } }, "Likes.ann.much: expected a whole number from 0 to 255"],
    [{ Follows: ["ann", "bob"] }, "Follows[1]: Follows is exclusive, so it takes one target."],
  ])("both refuse %j", async (relations, message) => {
    await expect(start([{ relations }])).rejects.toThrow(message);
    expect(validate(sceneOf([{ relations }]))).toBe(false);
  });

  test.each([
    ["anne", 'relations.Likes: unknown entity "anne". Did you mean "ann"?'],
    [{ ann: null }, 'unknown inherited target "ann"'],
    ["..", "an entry has no parent"],
    ["./gnu", 'relations.Likes: "./gnu" leads nowhere: unknown child "gnu"'],
  ])("the loader refuses the target %j", async (targets, message) => {
    const entry = { relations: { Likes: targets }, children: { gun: {} } };
    await expect(start([entry])).rejects.toThrow(message);
  });
});
