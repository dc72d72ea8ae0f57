import { expect, test } from "vitest";
import { walkOverHills } from "./walks.ts";

const COUNT = Number(process.env.FUZZ_COUNT ?? 200);

test("many more bodies walk over random hills with no hop, snag or slip", async () => {
  const failures: string[] = [];
  for (let seed = 100; seed < 100 + COUNT; seed++) {
    await walkOverHills(seed).catch(({ message }) => failures.push(message));
  }
  expect(failures).toEqual([]);
}, 600_000);
