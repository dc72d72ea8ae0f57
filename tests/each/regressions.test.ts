// Programs that once went wrong. Each runs in every way, as the generated ones do.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { code } from "./fuzz/code.ts";
import { compare } from "./fuzz/compare.ts";

beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterEach(() => vi.restoreAllMocks());

test.each(
  Object.entries({
    "a portable function that itself uses %": "trace.a = pow(nums.p, nums.i8);",
    "a record's member that starts as a prepared number":
      "const point = { x: gain }; point.x += nums.p; trace.a = point.x;",
    "the lesser and the greater of two numbers, against a limit": `const { x, y, p, q } = nums;
      trace.a = +((x < y ? x : y) >= p) + 2 * +((x > y ? x : y) <= p) + 4 * +((p < q ? p : q) >= x);
      trace.b = x < y ? x : y;
      trace.c = p > q ? p : q;`,
    "a prepared number in a record that one of several returns gives":
      "function pick(from) { if (nums.p < 0) return { ...from, y: 1 }; return from; } trace.a = pick({ x: gain, y: 0 }).x;",
  }),
)("%s", async (_, body) => {
  const programs = [1, 2, 3, 4].map((seed) => ({
    seed,
    precision: "f64" as const,
    imported: new Map(),
    declared: code``,
    body: code`${body}`,
    counts: new Map(),
  }));
  for (const { problems, run } of await compare(programs)) {
    expect(problems).toEqual({});
    expect(run?.numbersWritten).toBeGreaterThan(0);
  }
});
