import fc from "fast-check";
import * as T from "tickloom";
import { expect, test } from "vitest";

const id = fc.nat(20);
const action = fc.oneof(
  { weight: 8, arbitrary: fc.tuple(fc.constant("add"), id, id, fc.option(fc.nat(9))) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("remove"), id, id) },
  { weight: 2, arbitrary: fc.tuple(fc.constantFrom("despawn", "despawnMany"), id, id) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("spawn"), id) },
  { weight: 3, arbitrary: fc.tuple(fc.constantFrom("snapshot", "restore")) },
);
const SCENE = {
  plugins: ["game"],
  prefabs: { plain: {}, pooled: {} },
  entities: [{ count: 3 }, { prefab: "pooled", count: 3, pool: 4 }],
};
const distinct = (ids) => [...new Set(ids)].sort((a, b) => a - b);

/** A list of the living and a list of pairs, searched from end to end. */
function without({ alive, pairs }, dead, { despawnWith }) {
  const orphans = pairs
    .filter(({ to }) => despawnWith && dead.includes(to))
    .map(({ from }) => from);
  const rest = {
    alive: alive.filter((id) => !dead.includes(id)),
    pairs: pairs.filter(({ from, to }) => !dead.includes(from) && !dead.includes(to)),
  };
  return orphans.length > 0 ? without(rest, orphans, { despawnWith }) : rest;
}

function expectSame(world, relation, { alive, pairs }, everyId) {
  const real = world.pairs(relation);
  expect({
    alive: everyId.filter((id) => world.alive(id)),
    size: real.size,
    ends: [real.sources(), real.targets()],
    lists: everyId.map((id) => [real.targetsOf(id), real.sourcesOf(id)]),
    values: pairs.map(({ from, to }) => real.read(from, to).much),
  }).toEqual({
    alive: distinct(alive),
    size: pairs.length,
    ends: [distinct(pairs.map(({ from }) => from)), distinct(pairs.map(({ to }) => to))],
    lists: everyId.map((id) => [
      distinct(pairs.filter(({ from }) => from === id).map(({ to }) => to)),
      distinct(pairs.filter(({ to }) => to === id).map(({ from }) => from)),
    ]),
    values: pairs.map(({ much }) => much),
  });
}

test.each([{}, { exclusive: true }, { despawnWith: true }])(
  "a relation with %j agrees with a plain list, through deaths, rewinds and a save",
  async (options) => {
    const Likes = T.defineRelation("Likes", { ...options, fields: { much: T.u8(1) } });
    const host = { plugins: { game: T.definePlugin({ name: "game", relations: [Likes] }) } };
    const run = async (actions) => {
      const engine = await T.createEngine(SCENE, { host });
      const { world } = engine;
      let everyId = [...world.serials.keys()].filter((id) => world.alive(id));
      let model = { alive: everyId, pairs: [] };
      const mark = () => ({ model, snapshot: new T.Snapshot(world), hash: T.hashWorld(world) });
      let marked = mark();
      for (const [kind, a, b, much] of actions) {
        const [from, to] = [a, b].map((nth) => model.alive[nth % model.alive.length]);
        const isIt = (pair) => pair.from === from && pair.to === to;
        if (kind === "snapshot") marked = mark();
        else if (kind === "restore") {
          T.restore(engine, marked.snapshot);
          model = marked.model;
          expect(T.hashWorld(world)).toBe(marked.hash);
        } else if (kind === "spawn") {
          engine.edit(() => {
            const born = [world.trySpawn(a % 2 ? "pooled" : "plain")].filter(Boolean);
            model = { ...model, alive: [...model.alive, ...born] };
            everyId = distinct([...everyId, ...born]);
          });
        } else if (from === undefined) continue;
        else if (kind === "add") {
          engine.edit(() => world.pairs(Likes).add(from, to, { much: much ?? undefined }));
          const added = { from, to, much: much ?? model.pairs.find(isIt)?.much ?? 1 };
          const stays = (pair) => !isIt(pair) && !(options.exclusive && pair.from === from);
          model = { ...model, pairs: [...model.pairs.filter(stays), added] };
        } else if (kind === "remove") {
          engine.edit(() => world.pairs(Likes).remove(from, to));
          model = { ...model, pairs: model.pairs.filter((pair) => !isIt(pair)) };
        } else {
          const dead = kind === "despawn" ? [from] : [from, to];
          engine.edit(() => (kind === "despawn" ? world.despawn(from) : world.despawnMany(dead)));
          model = without(model, dead, options);
        }
        expectSame(world, Likes, model, everyId);
      }
      const opened = (await T.openGame(await T.saveGame(engine), { host })).engine.world;
      expectSame(opened, Likes, model, everyId);
      expect(T.hashWorld(opened)).toBe(T.hashWorld(world));
    };
    const actions = fc.array(action, { minLength: 30, maxLength: 60 });
    await fc.assert(fc.asyncProperty(actions, run), { seed: 17, numRuns: 15 });
  },
);
