// What the size of a map costs, seen through an ordinary camera and with history on.
import type { Browser, Page } from "playwright-core";
import { demandSame, heading, median, report } from "./harness.ts";
import { inChromium } from "./in-chromium.ts";
import { HEIGHT, WIDTH, type Workload } from "./large-maps/workload.ts";

const WARM_UP = 1;
const ROUNDS = 5;
/** The camera moves far enough in these for the tiles in view to be listed afresh. */
const FRAMES = 12;
/** They take in five of history's keyframes, and one of its hashes. */
const TICKS = 600;
const TARGET = { atMost: 2 };
/** In levels of 255. */
const PICTURE_TOLERANCE = 0.01;

await inChromium("bench/large-maps", async (browser, url) => {
  await compare(browser, url, { orientation: "orthogonal", trees: "walls", scenery: true });
  await compare(browser, url, { orientation: "isometric", trees: "walls", scenery: true });
  await compare(browser, url, { orientation: "orthogonal", trees: "colliders", scenery: true });
  await compare(browser, url, { orientation: "orthogonal", trees: "walls" });
});

async function compare(browser: Browser, url: string, kind: Omit<Workload, "side">) {
  const pages: Page[] = [];
  const loads: number[] = [];
  for (const side of [1000, 100]) {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
    await page.goto(url);
    const workload = { ...kind, side };
    loads.push(await page.evaluate((workload) => window.largeMaps.load(workload), workload));
    pages.push(page);
  }
  const times = pages.map((): Record<"tick" | "mainThread" | "whole", number>[] => []);
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const [index, page] of pages.entries()) {
      const tick = await page.evaluate((ticks) => window.largeMaps.step(ticks), TICKS);
      const frame = await page.evaluate((frames) => window.largeMaps.play(frames), FRAMES);
      if (round >= 0) times[index].push({ tick, ...frame });
    }
  }
  const [large, small] = await Promise.all(
    pages.map((page) => page.evaluate(() => window.largeMaps.prove())),
  );
  demandSame("The picture's mean level", [large], [small], PICTURE_TOLERANCE);
  for (const page of pages) await page.close();

  const { orientation, scenery, trees } = kind;
  const tiles = scenery ? "scenery of 1,000 × 1,000 tiles" : "map of 1,000 × 1,000 tile entities";
  heading(`${orientation} ${tiles}, with trees as ${trees} and software GL`);
  report("reading the map", loads[0], "ms");
  for (const [key, label] of [
    ["tick", "tick"],
    ["mainThread", "frame's main thread"],
    ["whole", "whole frame"],
  ] as const) {
    const [large, small] = times.map((taken) => median(taken.map((round) => round[key])));
    report(label, large, "ms");
    report(`${label}, over that of 100 × 100`, large / small, "×", TARGET);
  }
}
