import fc from "fast-check";
import { createEngine } from "tickloom";
import { afterEach, expect, test, vi } from "vitest";
import { withProgress } from "../../../apps/cli/progress.ts";
import { shortestF32 } from "../../../apps/cli/report.ts";

afterEach(() => vi.restoreAllMocks());

test("an f32 is printed with few digits, and reads back as itself", () => {
  const typed = [-9.8, 0.1, 95.39, 1e-7, 16_777_216, 3.4e38];
  expect(typed.map((value) => shortestF32(Math.fround(value)))).toEqual(typed);
  const finite = fc.float({ noNaN: true, noDefaultInfinity: true });
  const readsBack = (value: number) => Math.fround(shortestF32(value)) === value;
  fc.assert(fc.property(finite, readsBack), { seed: 1, numRuns: 2000 });
});

async function writtenBy(ticks: number, isTTY: boolean) {
  const written: string[] = [];
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => now);
  const slow = { onTickStart: () => (now += 10) };
  await withProgress(
    ticks,
    async (io) => (await createEngine({ entities: [] }, { io: [slow, io] })).step(ticks),
    { isTTY, write: (text) => written.push(text) },
  );
  return written;
}

test("a long run shows progress on a terminal, and clears it", async () => {
  const written = await writtenBy(200, true);
  expect(written[0]).toBe("\r\x1b[Ktick 50 of 200 (25%), 2 s left");
  expect(written.at(-1)).toBe("\r\x1b[K");
  expect(written).toHaveLength(17);
});

test("a short run shows no progress, and neither does a pipe", async () => {
  expect([await writtenBy(20, true), await writtenBy(200, false)]).toEqual([[], []]);
});
