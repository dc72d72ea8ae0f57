import type { Page } from "playwright-core";
import { heading, median, report } from "./harness.ts";
import { inChromium } from "./in-chromium.ts";

const COUNTS = [1000, 1_000_000];
const WARM_UP = 3;
const ROUNDS = 15;

await inChromium("bench/particles", async (browser, url) => {
  const pages: Page[] = [];
  for (const count of COUNTS) {
    const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
    await page.goto(url);
    await page.evaluate((count) => window.particles.load(count), count);
    pages.push(page);
  }
  // They take turns, a frame at a time.
  const frames = pages.map((): { mainThread: number; whole: number }[] => []);
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    for (const [index, page] of pages.entries()) {
      const taken = await page.evaluate(() => window.particles.frame());
      if (round >= 0) frames[index].push(taken);
    }
  }
  const proofs = await Promise.all(
    pages.map((page) => page.evaluate(() => window.particles.prove())),
  );
  for (const [index, { drawn, lit, hash }] of proofs.entries()) {
    const count = COUNTS[index];
    if (drawn !== count) throw new Error(`${drawn} particles were drawn, not ${count}.`);
    if (lit < count / 10) throw new Error(`${count} particles lit only ${lit} pixels.`);
    if (hash !== proofs[0].hash) throw new Error("The emitters did not move alike.");
  }

  heading("Live particles from 100 moving emitters, in Chromium with software GL");
  const compare = (
    measure: string,
    figures: number[],
    unit: string,
    target?: { atMost: number },
  ) => {
    for (const [index, count] of COUNTS.entries()) {
      report(`${measure}, ${count.toLocaleString("en")} particles`, figures[index], unit);
    }
    if (target)
      report(`${measure}, a million over a thousand`, figures[1] / figures[0], "×", target);
  };
  const medians = (key: "mainThread" | "whole") =>
    frames.map((taken) => median(taken.map((frame) => frame[key])));
  compare("main thread", medians("mainThread"), "ms", { atMost: 2 });
  compare(
    "20 seconds of history",
    proofs.map(({ history }) => history / 1000),
    "kB",
    { atMost: 2 },
  );
  compare("whole frame with no GPU", medians("whole"), "ms");
});
