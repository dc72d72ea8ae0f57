import {
  defineList,
  definePlugin,
  entity,
  f64,
  hashWorld,
  restore,
  Snapshot,
  text,
  type World,
} from "tickloom";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

const Debts = defineList("Debts", { owner: entity(), amount: f64(5) });
const ledger = definePlugin({ name: "ledger", lists: [Debts] });
const start = () => play({ plugins: [ledger], entities: [{ name: "ann" }, { name: "bob" }] });

function owe(world: World, owner: number, amount: number): void {
  const debts = world.list(Debts);
  const index = debts.push();
  debts.columns.owner.set(index, owner);
  debts.columns.amount[index] = amount;
}

function debtsIn(world: World): number[][] {
  const { length, columns } = world.list(Debts);
  return Array.from({ length }, (_, index) => [columns.owner.get(index), columns.amount[index]]);
}

test("a list keeps its items as it grows, and new ones are at their defaults", async () => {
  const engine = await start();
  engine.edit((world) => {
    for (let amount = 0; amount < 1000; amount++) owe(world, 1, amount);
    world.list(Debts).resize(2);
    world.list(Debts).resize(3);
  });
  expect(debtsIn(engine.world).flat()).toEqual([1, 0, 1, 1, 0, 5]);
});

test("a restore brings back the items, odd numbers and dead references included", async () => {
  const engine = await start();
  const empty = new Snapshot(engine.world);
  engine.edit((world) => {
    owe(world, 1, -0);
    owe(world, 2, Number.NaN);
    world.despawn(2);
  });
  engine.edit((world) => world.spawn());
  const filled = new Snapshot(engine.world);
  restore(engine, empty);
  expect(debtsIn(engine.world)).toEqual([]);
  restore(engine, filled);
  expect(debtsIn(engine.world).flat()).toEqual([1, -0, 0, Number.NaN]);
});

test("the hash covers the items, and not what a list once held", async () => {
  const engine = await start();
  const before = hashWorld(engine.world);
  engine.edit((world) => owe(world, 1, 3));
  expect(hashWorld(engine.world)).not.toBe(before);
  engine.edit((world) => world.list(Debts).resize(0));
  expect(hashWorld(engine.world)).toBe(before);
});

test("a snapshot counts the items towards a history's budget", async () => {
  const engine = await start();
  engine.edit((world) => world.list(Debts).resize(10_000));
  expect(new Snapshot(engine.world).byteLength).toBeGreaterThan(160_000);
});

test("misuse is refused with the reason", async () => {
  const engine = await start();
  expect(() => engine.world.list(Debts).push()).toThrow("cannot change between ticks");
  expect(() => engine.world.list(defineList("Other", {}))).toThrow('"Other" is not in this scene');
  expect(() => defineList("Notes", { note: text() })).toThrow("one number or one entity");
  expect(() => engine.edit((world) => world.list(Debts).resize(-1))).toThrow("from 0 up");
});
