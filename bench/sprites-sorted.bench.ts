import { raceSprites } from "./sprites/race.ts";

await raceSprites({
  count: 100_000,
  size: 8,
  isSorted: true,
  targets: { mainThread: { atMost: 1 / 3 } },
});
