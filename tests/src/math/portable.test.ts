import { createHash } from "node:crypto";
import fc from "fast-check";
import { acos, asin, atan, atan2, cos, exp, hypot, log, pow, sin, tan } from "tickloom";
import { describe, expect, test } from "vitest";

type Fn = (a: number, b: number) => number;
const FUNCTIONS = { sin, cos, tan, asin, acos, atan, atan2, exp, log, pow, hypot };
const NAMES = Object.keys(FUNCTIONS) as (keyof typeof FUNCTIONS)[];
const EDGES = [0, 1, 2, 3, 0.5, 1e-310, 5e-324, 709.7, 745, 1e308, Math.PI, Infinity, NaN].flatMap(
  (value) => [value, -value],
);
const evenly = (limit: number) =>
  fc.noBias(fc.integer().map((whole) => (whole / 0x8000_0000) * limit));
const argument = fc.oneof(evenly(1), evenly(10), evenly(700), evenly(3e6), fc.double());

function expectClose(name: (typeof NAMES)[number], a: number, b: number): void {
  const ours = (FUNCTIONS[name] as Fn)(a, b);
  const native = (Math[name] as Fn)(a, b);
  if (Object.is(ours, native)) return;
  const lastPlace = Math.max(Math.abs(native) * Number.EPSILON, Number.MIN_VALUE);
  const call = `${name}(${a}, ${b}) gave ${ours}, not ${native}`;
  expect(ours === 0 && native === 0, call).toBe(false);
  // A power near the ends of the range multiplies its logarithm's error by 700.
  expect(Math.abs(ours - native) / lastPlace, call).toBeLessThanOrEqual(name === "pow" ? 16 : 3);
}

describe.each(NAMES)("%s", (name) => {
  test("agrees with Math to the last few bits", () => {
    fc.assert(
      fc.property(argument, argument, (a, b) => expectClose(name, a, b)),
      { seed: 1, numRuns: 3000 },
    );
  });

  test("treats zeros, infinities, NaN and extremes as Math does", () => {
    for (const a of EDGES) for (const b of EDGES) expectClose(name, a, b);
  });
});

test("a result that a double can hold is exact", () => {
  for (let base = 2; base <= 40; base++) {
    for (let exponent = 1, power = base; power < 2 ** 53; exponent++, power *= base) {
      expect(pow(base, exponent)).toBe(power);
    }
    expect(pow(base * base, 0.5)).toBe(base);
  }
  expect([pow(2, -1074), pow(-2, -3), hypot(3, 4)]).toEqual([Number.MIN_VALUE, -0.125, 5]);
  expect([sin(Math.PI / 2), cos(Math.PI), exp(0), log(1)]).toEqual([1, -1, 1, 0]);
  expect([atan2(1, 0), atan2(0, -1), acos(-1)]).toEqual([Math.PI / 2, Math.PI, Math.PI]);
});

test("the bits never change, since recordings depend on them", () => {
  const results = NAMES.flatMap((name) =>
    Array.from({ length: 2000 }, (_, step) => {
      const a = (step - 700) / (step % 2 ? 1301 : 7);
      return (FUNCTIONS[name] as Fn)(a, 1.75 - step / 300);
    }),
  );
  expect(createHash("sha256").update(results.join()).digest("hex")).toMatchInlineSnapshot(
    `"6650727d908d0667bed1c5df37757908776d44fb8df252cb5c62bc57d8373071"`,
  );
});
