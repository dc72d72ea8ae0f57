import fc from "fast-check";
import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const FIELDS = { owner: T.entity(), amount: T.f64(5) };
const Debts = T.defineList("Debts", FIELDS);
const start = (list = Debts) => bare({ lists: [list] }, { entities: [{ count: 2 }] });

function itemsIn({ length, columns }) {
  return Array.from({ length }, (_, at) => [columns.owner.get(at), columns.amount[at]]);
}

test("insert, remove and push do what they do to an array", async () => {
  const engine = await start();
  const change = fc.record({
    kind: fc.constantFrom("insert", "insert", "push", "remove"),
    place: fc.nat(),
    owner: fc.constantFrom(undefined, 1, 2),
    amount: fc.option(fc.integer(), { nil: undefined }),
  });
  const agrees = fc.property(fc.array(change, { minLength: 60, maxLength: 100 }), (changes) => {
    const model = [];
    engine.edit((world) => {
      const debts = world.list(Debts);
      debts.resize(0);
      for (const { kind, place, ...values } of changes) {
        const item = [values.owner ?? 0, values.amount ?? 5];
        if (kind === "push") expect(debts.push(values)).toBe(model.push(item) - 1);
        else if (kind === "insert") {
          debts.insert(place % (model.length + 1), values);
          model.splice(place % (model.length + 1), 0, item);
        } else if (model.length > 0) {
          debts.remove(place % model.length);
          model.splice(place % model.length, 1);
        }
      }
    });
    expect(itemsIn(engine.world.list(Debts))).toEqual(model);
  });
  fc.assert(agrees, { seed: 1, numRuns: 20 });
});

test("columns that were taken before the list grew still reach its items", async () => {
  const engine = await start();
  engine.edit((world) => {
    const debts = world.list(Debts);
    const { columns } = debts;
    const { owner } = columns;
    for (let amount = 0; amount < 100; amount++) {
      const index = debts.push();
      owner.set(index, 2);
      columns.amount[index] = amount;
    }
  });
  expect(itemsIn(engine.world.list(Debts)).at(-1)).toEqual([2, 99]);
});

test("with a capacity, typed arrays last too, and an item too many is refused", async () => {
  const Few = T.defineList("Few", FIELDS, { capacity: 100 });
  const engine = await start(Few);
  const few = engine.world.list(Few);
  const { amount } = few.columns;
  engine.edit(() => {
    for (let index = 0; index < 100; index++) amount[few.push()] = index;
    expect(() => few.insert(0)).toThrow("Few holds at most 100 items. Raise its capacity.");
  });
  expect([few.length, itemsIn(few).at(-1)]).toEqual([100, [0, 99]]);
});

test("a save keeps every item of a list whose capacity has since been lowered", async () => {
  const hostOf = (list) => ({ plugins: { game: T.definePlugin({ name: "game", lists: [list] }) } });
  const engine = await T.createEngine({ plugins: ["game"], entities: [] }, { host: hostOf(Debts) });
  engine.edit((world) => world.list(Debts).resize(30));
  const Fewer = T.defineList("Debts", FIELDS, { capacity: 10 });
  const opened = await T.openGame(T.saveGame(engine), { host: hostOf(Fewer) });
  opened.engine.edit((world) => world.list(Fewer).resize(29));
  expect(itemsIn(opened.engine.world.list(Fewer))).toEqual(new Array(29).fill([0, 5]));
});

test("a mistake is named, and leaves the list as it was", async () => {
  const engine = await start();
  const debts = engine.world.list(Debts);
  engine.edit(() => {
    expect(() => debts.remove(0)).toThrow("Debts has no item to remove");
    debts.push({ amount: 1 });
    expect(() => debts.remove(1)).toThrow("from 0 to 0, not 1");
    expect(() => debts.insert(2)).toThrow("from 0 to 1, not 2");
    expect(() => debts.insert(0.5)).toThrow("not 0.5");
    expect(() => debts.push({ amuont: 2 })).toThrow('Did you mean "amount"?');
  });
  expect(() => debts.remove(0)).toThrow("cannot change between ticks");
  expect(() => debts.insert(0)).toThrow("cannot change between ticks");
  expect(itemsIn(debts)).toEqual([[0, 1]]);
  expect(() => T.defineList("Odd", {}, { capacity: -1 })).toThrow("Odd: a capacity is a whole");
});
