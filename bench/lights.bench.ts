import { heading, median, report } from "./harness.ts";
import { inChromium } from "./in-chromium.ts";
import type { Hall } from "./lights/page.ts";

const [SMALL, HUGE] = [20, 320];
const HALLS: Hall[] = [
  { lights: 1, pillars: SMALL, madeOf: "colliders" },
  { lights: 64, pillars: SMALL, madeOf: "colliders" },
  { lights: 1, pillars: HUGE, madeOf: "colliders" },
  { lights: 1, pillars: SMALL, madeOf: "walls" },
  { lights: 1, pillars: HUGE, madeOf: "walls" },
];
const WARM_UP = 2;
const ROUNDS = 21;

await inChromium("bench/lights", async (browser, url) => {
  const runs = [];
  for (const hall of HALLS) {
    const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
    await page.goto(url);
    await page.evaluate((hall) => window.hall.load(hall), hall);
    runs.push({ page, frames: [] as Awaited<ReturnType<Window["hall"]["frame"]>>[] });
  }
  // They take turns, a frame at a time.
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const { page, frames } of runs) {
      const frame = await page.evaluate(() => window.hall.frame());
      if (round >= 0) frames.push(frame);
    }
  }
  const [one, many, manyColliders, fewWalls, manyWalls] = await Promise.all(
    runs.map(async ({ page, frames }) => {
      const proof = await page.evaluate(() => window.hall.prove());
      const lit = proof.shadowed / proof.unshadowed;
      if (!(lit > 0.3 && lit < 0.97)) throw new Error(`The shadows left ${lit} of the light.`);
      return {
        ...proof,
        mainThread: median(frames.map(({ tick, drawing }) => tick + drawing)),
        drawing: median(frames.map(({ drawing }) => drawing)),
        whole: median(frames.map(({ whole }) => whole)),
      };
    }),
  );
  if (many.shadowed < one.shadowed * 32) throw new Error("64 lights gave too little light.");

  heading("Moving lights with soft shadows, in Chromium with software GL");
  report("main thread, one light", one.mainThread, "ms");
  report("main thread, 64 lights", many.mainThread, "ms");
  report("main thread, 64 lights over one", many.mainThread / one.mainThread, "×", { atMost: 2 });
  report("draw calls, 64 lights", many.drawCalls, "calls", { atMost: one.drawCalls });
  report("whole frame with no GPU, one light", one.whole, "ms");
  report("whole frame with no GPU, 64 lights", many.whole, "ms");

  heading("Drawing one light and its shadows on a large map, on the main thread");
  for (const [what, few, lots] of [
    ["grid walls", fewWalls, manyWalls],
    ["static colliders", one, manyColliders],
  ] as const) {
    report(`among ${SMALL ** 2} ${what}`, few.drawing, "ms");
    report(`among ${(HUGE ** 2).toLocaleString("en")} ${what}`, lots.drawing, "ms");
  }
});
