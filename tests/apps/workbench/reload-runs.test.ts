import {
  defineComponent,
  definePlugin,
  defineSystem,
  Edit,
  type EntityData,
  entity,
  readScene,
  rerun,
  Timeline,
  u16,
} from "tickloom";
import { Cell } from "tickloom/components/grid";
import { expect, test } from "vitest";
import { Identity } from "../../../apps/workbench/identity/identity.ts";
import { retargetEdits } from "../../../apps/workbench/reload/edits.ts";
import { isVariant, withChangesOf } from "../../../apps/workbench/reload/variant.ts";
import { hostWith, play } from "../../support/play.ts";

const Hen = defineComponent("Hen", { eggs: u16(), friend: entity() });
const Chick = defineComponent("Chick", { size: u16() });
const Fly = defineComponent("Fly", {});

/** A chick hatches in tick 2, after as many flies. */
function yard(entities: EntityData[], flies = 0) {
  const hatch = defineSystem({
    name: "hatch",
    run(world) {
      if (world.tick !== 2) return;
      for (let fly = 0; fly < flies; fly++) world.spawn(Fly());
      world.spawn(Chick());
    },
  });
  const plugin = definePlugin({ name: "yard", components: [Hen, Chick, Fly], update: [hatch] });
  return { plugins: [plugin], entities };
}
const hen = (eggs: number, more = {}) => ({ components: { Hen: { eggs } }, ...more });
const fly = { components: { Fly: {} } };

test.each([
  ["an entity is added above it", [hen(1), hen(2)], 2, [hen(9), hen(1), hen(2)], 3],
  ["a copy of it is added above the rest", [hen(1), hen(2)], 2, [hen(2), hen(1), hen(2)], 3],
  ["the entries change places", [hen(1), hen(2), fly], 1, [fly, hen(2), hen(1)], 3],
  ["it is edited as another is added", [hen(1), hen(2)], 2, [fly, hen(1), hen(3)], 3],
  ["it is named and edited", [hen(1, { name: "a" })], 1, [hen(1), hen(5, { name: "a" })], 2],
  ["a crowd above it grows", [hen(1, { count: 2 }), fly], 3, [hen(1, { count: 5 }), fly], 6],
  ["its crowd shrinks", [hen(1, { count: 3 }), fly], 3, [hen(1, { count: 2 }), fly], 0],
  ["it is removed", [hen(1), hen(2)], 1, [hen(2)], 0],
])("an entity is known again when %s", async (_, before, id, after, expected) => {
  const identity = new Identity((await play(yard(before))).world, id);
  expect(identity.idIn((await play(yard(after))).world)).toBe(expected);
});

test("a grid's cell is known again when another is painted before it, and when it is moved", async () => {
  const worldOf = async (row: string) => {
    const grid = { rows: [row], legend: { "#": { components: { Wall: {} } } } };
    return (await play({ plugins: ["grid"], grid, entities: [] })).world;
  };
  const identity = new Identity(await worldOf("  # # "), 1);
  for (const [row, column] of [
    ["# # # ", 2],
    ["#   ##", 5],
  ] as const) {
    const world = await worldOf(row);
    expect(world.read(identity.idIn(world), Cell).column).toBe(column);
  }
});

/** Makes the edits from tick 4 on, and plays them again in another version of the scene. */
async function replayEdits(before, edits: [number, string, object][], after) {
  const engine = await play(before);
  const earlier = new Timeline(engine);
  engine.step(3);
  for (const [entity, definition, values] of edits) {
    engine.send(Edit, { entity, definition, values: JSON.stringify(values) });
    engine.step();
  }
  earlier.seek(1);
  const next = await rerun(earlier, await readScene(after, hostWith({})));
  await retargetEdits(
    earlier,
    next,
    async (tick) => void next.engine.step(tick - next.engine.tick),
  );
  next.seek(next.end);
  const { world } = next.engine;
  const all = (component) => Array.from(world.query(component), (id) => world.read(id, component));
  return { hens: all(Hen), chicks: all(Chick) };
}

test("edits follow their entities, and those that they point at; one whose entity is gone is dropped", async () => {
  const edits: [number, string, object][] = [
    [1, "Hen", { eggs: 50 }],
    [2, "Hen", { friend: 3 }],
    [4, "Chick", { size: 7 }],
  ];
  const after = yard([fly, fly, hen(2), hen(3)]);
  expect(await replayEdits(yard([hen(1), hen(2), hen(3)]), edits, after)).toEqual({
    hens: [
      { eggs: 2, friend: 4 },
      { eggs: 3, friend: 0 },
    ],
    chicks: [{ size: 7 }],
  });
});

test("an edit to a spawned entity does not land on another kind that new rules spawn first", async () => {
  const { chicks } = await replayEdits(yard([]), [[1, "Chick", { size: 7 }]], yard([], 1));
  expect(chicks).toHaveLength(1);
});

test("a view's changes to a scene are made again to its new file, which wins where both differ", async () => {
  const read = (data: object) => readScene("a.json", hostWith({ "a.json": data }));
  const at = (x: number) => ({ components: { Position: { x } } });
  const old = await read({ name: "old", entities: [at(1)] });
  const variant = await old.with({ name: "variant", seed: 5, entities: [at(1), at(9)] });
  const fresh = await read({ name: "new", entities: [at(2), at(3)] });
  expect([isVariant(old), isVariant(variant)]).toEqual([false, true]);
  expect(await withChangesOf(old, fresh)).toBe(fresh);
  expect((await withChangesOf(variant, fresh)).data).toMatchObject({
    name: "new",
    seed: 5,
    entities: [at(2), at(3), at(9)],
  });
});
