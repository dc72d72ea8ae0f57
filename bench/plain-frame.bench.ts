// What the optional ways of drawing cost a game that uses none of them: its frame beside the release's.
import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { demandSame, heading, median, report } from "./harness.ts";
import { inChromium, whileServing } from "./in-chromium.ts";
import { releaseSources } from "./release.ts";
import type { FrameTimes } from "./sprites/page.ts";
import { HEIGHT, WIDTH } from "./sprites/workload.ts";

const PAGE = "bench/plain-frame";
const WARM_UP = 10;
const ROUNDS = 31;
/** No slower, but for what two runs of one build differ by. */
const TARGET = { atMost: 1.05 };
/** In levels of 255. */
const PICTURE_TOLERANCE = 0.01;

const release = await releaseSources();
cpSync(PAGE, join(release, PAGE), { recursive: true });
await whileServing(PAGE, release, (theirs) =>
  inChromium(PAGE, async (browser, ours) => {
    await compare(browser, [ours, theirs], 100, 20);
    await compare(browser, [ours, theirs], 5000, 3);
  }),
);

async function compare(browser: Browser, urls: string[], count: number, frames: number) {
  const pages: Page[] = [];
  for (const url of urls) {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
    await page.goto(url);
    await page.evaluate((count) => window.plainFrame.load(count), count);
    pages.push(page);
  }
  const times = pages.map((): FrameTimes[] => []);
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const [index, page] of pages.entries()) {
      const taken = await page.evaluate((frames) => window.plainFrame.play(frames), frames);
      if (round >= 0) times[index].push(taken);
    }
  }
  const [ours, theirs] = await Promise.all(
    pages.map((page) => page.evaluate(() => window.plainFrame.prove())),
  );
  if (ours.hash !== theirs.hash) throw new Error("The release ended in another state.");
  demandSame("The picture's mean level", [ours.level], [theirs.level], PICTURE_TOLERANCE);
  for (const page of pages) await page.close();

  heading(`${(3 * count).toLocaleString("en")} moving sprites and shapes, with software GL`);
  for (const [key, label] of [
    ["mainThread", "main thread"],
    ["whole", "whole frame"],
  ] as const) {
    const [today, before] = times.map((taken) => median(taken.map((frame) => frame[key])));
    report(label, today, "ms");
    report(`${label}, over the release's`, today / before, "×", TARGET);
  }
}
