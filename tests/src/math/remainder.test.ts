import { Random } from "tickloom";
import { expect, test } from "vitest";
import { remainder } from "../../../src/math/remainder.ts";
import { FLOAT_EDGES, WHOLE_EDGES } from "../../each/fuzz/numbers.ts";

const COUNT = 50_000;

function mistakes(pairs: number[][]): number[][] {
  return pairs.filter(([a, b]) => !Object.is(remainder(a, b), a % b)).slice(0, 3);
}

function drawn(draw: (random: Random) => number[]): number[][] {
  const random = new Random(1);
  return Array.from({ length: COUNT }, () => draw(random));
}

/** Any bits, so every exponent is as likely as any other. */
function anyDouble(random: Random): number {
  const words = Uint32Array.of(random.integer(0, 0xffff_ffff), random.integer(0, 0xffff_ffff));
  return new Float64Array(words.buffer)[0];
}

test("remainder is % for each pair of edges", () => {
  const edges = [
    ...WHOLE_EDGES,
    ...FLOAT_EDGES,
    Number.MAX_VALUE,
    -Number.MAX_VALUE,
    1e280,
    1.1e280,
  ];
  expect(mistakes(edges.flatMap((a) => edges.map((b) => [a, b])))).toEqual([]);
});

test("remainder is % for doubles of any size", () => {
  expect(mistakes(drawn((random) => [anyDouble(random), anyDouble(random)]))).toEqual([]);
});

test("remainder is % next to a multiple, where the quotient rounds up", () => {
  const pairs = drawn((random) => {
    const divisor = random.chance(0.2)
      ? random.between(0, 1e-307) * random.float() ** 40
      : anyDouble(random);
    const multiple = divisor * random.integer(1, 2 ** random.integer(1, 50));
    return [multiple * (1 + random.integer(-2, 2) * Number.EPSILON), divisor];
  });
  expect(mistakes(pairs)).toEqual([]);
});
