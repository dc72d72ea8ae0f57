import { raceSprites } from "./sprites/race.ts";

// Small, so that software GL can finish a frame. Their size makes no difference to the main thread.
await raceSprites({ count: 1_000_000, size: 2, targets: { mainThread: { atMost: 0.2 } } });
