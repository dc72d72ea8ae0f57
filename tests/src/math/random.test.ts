import { Random } from "tickloom";
import { expect, test } from "vitest";

const draws = (random: Random, count: number) =>
  Array.from({ length: count }, () => random.float());

test("a seed gives one sequence, which saves and recordings depend on", () => {
  expect(draws(new Random(1), 3).map((draw) => draw * 0x1_0000_0000)).toMatchInlineSnapshot(`
    [
      628251110,
      212572038,
      1878899064,
    ]
  `);
  expect(draws(new Random(2), 3)).not.toEqual(draws(new Random(1), 3));
  expect(draws(new Random(1, 1), 3)).not.toEqual(draws(new Random(1), 3));
});

test("the first draws of neighbouring seeds are spread evenly", () => {
  const counts = Array(10).fill(0);
  for (let seed = 0; seed < 10_000; seed++) counts[new Random(seed).integer(0, 9)]++;
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(100);
});

test("a shuffle reaches every order about equally often", () => {
  const random = new Random(1);
  const counts = new Map<string, number>();
  for (let round = 0; round < 6000; round++) {
    const order = random.shuffle([1, 2, 3]).join("");
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(6);
  for (const count of counts.values()) expect(Math.abs(count - 1000)).toBeLessThan(100);
});

test.each([
  [0, 2.5, [0, 1, 2]],
  [-1.5, 1.5, [-1, 0, 1]],
  [-0.5, 0.5, [0]],
  [3, 3, [3]],
])("an integer from %d to %d is one of %j", (low, high, expected) => {
  const random = new Random(1);
  const drawn = Array.from({ length: 100 }, () => random.integer(low, high));
  expect(drawn.filter((value, at) => drawn.indexOf(value) === at).sort()).toEqual(expected);
});

test.each([
  [5, 1],
  [0, -1],
  [0.2, 0.8],
  [0, Infinity],
  [-Infinity, 0],
  [Number.NaN, 1],
])("there is no integer from %d to %d", (low, high) => {
  expect(() => new Random(1).integer(low, high)).toThrow(`whole number from ${low} to ${high}.`);
});
