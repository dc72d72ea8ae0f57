import type { Browser, Page } from "playwright-core";
import { demandSame, heading, median, report, type Target } from "../harness.ts";
import { inChromium } from "../in-chromium.ts";
import type { EngineName, FrameTimes, Proof } from "./page.ts";
import { HEIGHT, WIDTH } from "./workload.ts";

const MEASURES = { mainThread: "main thread", whole: "whole frame" } as const;
/** In pixels: the peers move in 64 bits, and Tickloom in 32. */
const PLACE_TOLERANCE = 0.01;
/** In levels of 255, on average. */
const PICTURE_TOLERANCE = 0.1;

const WARM_UP = 2;
/** Frames that count. Past `PATIENCE` milliseconds, the fewest will do. */
const ROUNDS = { fewest: 5, most: 21 };
const PATIENCE = 60_000;

interface Race {
  readonly count: number;
  /** Of a sprite's side, in pixels. */
  readonly size: number;
  /** Whether those that are lower on the canvas are drawn in front. Phaser sits that race out. */
  readonly isSorted?: boolean;
  /** For Tickloom's time over PixiJS's. */
  readonly targets: { readonly [Measure in keyof FrameTimes]?: Target };
}

/** Each engine has a process of its own, and they take turns, a frame at a time. */
async function race(
  browser: Browser,
  url: string,
  { count, size, isSorted = false, targets }: Race,
) {
  const engines: EngineName[] = ["Tickloom", "PixiJS"];
  if (!isSorted) engines.push("Phaser");
  const pages: Page[] = [];
  for (const name of engines) {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
    await page.goto(url);
    const entry = [name, count, size, isSorted] as const;
    const device = await page.evaluate((entry) => window.sprites.load(...entry), entry);
    if (pages.push(page) > 1) continue;
    heading(
      `${count.toLocaleString("en")} sprites of ${size} pixels, ${isSorted ? "sorted by y, " : ""}on ${device}`,
    );
  }
  const times = pages.map((): FrameTimes[] => []);
  const deadline = performance.now() + PATIENCE;
  for (let round = -WARM_UP; round < ROUNDS.most; round++) {
    if (round >= ROUNDS.fewest && performance.now() > deadline) break;
    for (const [index, page] of pages.entries()) {
      const taken = await page.evaluate(() => window.sprites.frame());
      if (round >= 0) times[index].push(taken);
    }
  }
  const proofs: Proof[] = [];
  for (const page of pages) {
    proofs.push(await page.evaluate(() => window.sprites.prove()));
    await page.close();
  }
  demandSameWork(count, engines, proofs);
  if (isSorted) report("draw calls, Tickloom", proofs[0].drawCalls, "calls", { atMost: 1 });

  for (const measure of ["mainThread", "whole"] as const) {
    const label = MEASURES[measure];
    const medians = times.map((frames) => median(frames.map((frame) => frame[measure])));
    for (const [index, name] of engines.entries())
      report(`${label}, ${name}`, medians[index], "ms");
    const [ours, pixi, phaser] = medians;
    report(`${label}, Tickloom over PixiJS`, ours / pixi, "×", targets[measure]);
    if (!isSorted) report(`${label}, Tickloom over Phaser`, ours / phaser, "×");
  }
}

function demandSameWork(
  count: number,
  engines: readonly EngineName[],
  proofs: readonly Proof[],
): void {
  const [ours] = proofs;
  const picture = Buffer.from(ours.pixels, "base64");
  if (new Set(picture).size < 100) throw new Error("Tickloom's picture is blank.");
  for (const [index, { drawn, places, pixels }] of proofs.entries()) {
    const name = engines[index];
    if (drawn !== count) throw new Error(`${name} drew ${drawn} sprites of ${count}.`);
    if (index === 0) continue;
    demandSame(`places beside ${name}`, ours.places, places, PLACE_TOLERANCE);
    const theirs = Buffer.from(pixels, "base64");
    const sum = picture.reduce((sum, level, at) => sum + Math.abs(level - theirs[at]), 0);
    const difference = sum / (WIDTH * HEIGHT * 3);
    report(`picture's mean difference from ${name}'s`, difference, "/255");
    if (difference > PICTURE_TOLERANCE) throw new Error(`${name} drew another picture.`);
  }
}

/** Moving textured sprites in Chromium with software GL, beside PixiJS and Phaser. */
export async function raceSprites(entry: Race): Promise<void> {
  await inChromium("bench/sprites", (browser, url) => race(browser, url, entry));
}
