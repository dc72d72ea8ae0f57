import { raceSprites } from "./sprites/race.ts";

await raceSprites({ count: 100_000, size: 8, targets: { whole: { atMost: 1.2 } } });
