import * as bitecs from "bitecs";
import { defineComponent, definePlugin, defineSystem, Or, Timeline } from "tickloom";
import { expect, test } from "vitest";
import { IsTrained, Orders, training } from "../../docs/examples/orders.ts";
import { casino, Pot } from "../../docs/excerpts/engine.ts";
import * as manual from "../../docs/excerpts/world.ts";
import { play } from "../support/play.ts";

const { Hunter, town, Wallet } = manual;

test("units are trained in turn, and the dead lose their place", async () => {
  const engine = await play({ plugins: [training], entities: [{ count: 3 }] });
  engine.edit((world) => {
    for (const unit of [3, 1, 2]) world.list(Orders).push({ unit, ticksLeft: 2 });
    world.despawn(1);
  });
  const trainedAfter = (ticks: number) => engine.step(ticks) && [...engine.find(IsTrained)];
  expect([1, 1, 2, 1].map(trainedAfter)).toEqual([[], [3], [3], [2, 3]]);
});

test("only the hunters of one prey are called off", async () => {
  const hunters = { count: 3, components: { Hunter: {} } };
  const engine = await play({ plugins: [town], entities: [hunters, { count: 2 }] });
  engine.edit((world) => {
    for (const [index, prey] of [4, 5, 4].entries()) world.set(index + 1, Hunter, { prey });
    manual.callOffHunters(world, 4);
  });
  expect([1, 2, 3].map((id) => engine.get(id, Hunter).prey)).toEqual([0, 5, 0]);
});

test("a refused bet falls back to one coin", async () => {
  const engine = await play({ plugins: [casino], entities: [] });
  for (const coins of [7, 11]) engine.edit((world) => manual.betAllOrOne(world, coins));
  expect(engine.world.read(Pot).coins).toBe(8);
});

test("the cache knows the cheapest ware", async () => {
  const wares = { axe: { price: 9 }, bread: { price: 2 }, cloak: { price: 5 } };
  const { world } = await play({ plugins: [town], tables: { wares }, entities: [] });
  expect(manual.cheapestWare(world)).toBe("bread");
});

test("the total follows columns, despawns and a rewind", async () => {
  const earn = defineSystem({
    name: "earn",
    run(world) {
      world.columns(Wallet).coins[1]++;
      if (world.tick === 3) world.despawn(2);
    },
  });
  const engine = await play({
    plugins: [town, definePlugin({ name: "earning", update: [earn] })],
    entities: [{ count: 2, components: { Wallet: { coins: 10 } } }],
  });
  const timeline = new Timeline(engine);
  const totals = [1, 1, 1].map(() => engine.step() && manual.totalCoins(engine.world));
  timeline.seek(1);
  expect([...totals, manual.totalCoins(engine.world)]).toEqual([21, 22, 13, 21]);
});

test("two Or terms must both hold here, while bitecs joins them into one", async () => {
  const [A, B, C, D] = ["A", "B", "C", "D"].map((name) => defineComponent(name));
  const { world } = await play({
    plugins: [definePlugin({ name: "letters", components: [A, B, C, D] })],
    entities: [{ components: { A: {} } }, { components: { A: {}, D: {} } }],
  });
  expect([...world.query(Or(A, B), Or(C, D))]).toEqual([2]);
  expect([...bitecs.query(world, [Or(A, B), Or(C, D)])]).toEqual([1, 2]);
});
