import type { BrowserContextOptions, Page } from "playwright-core";
import { PNG } from "pngjs";
import { inject } from "vitest";
import { useChromium } from "../support/chromium-pages.ts";
import { frames } from "./demos-fixture/open.ts";

/**
 * Gives a function that opens a path of the repository: "built" as by `npm run site`, which opens
 * soonest; from "source", as by `npm start`; or from source and cross-origin "isolated".
 */
export function useBrowser(server: "built" | "source" | "isolated" = "built") {
  const { newPage } = useChromium();
  return async (path: string, options: BrowserContextOptions & { allowErrors?: RegExp } = {}) => {
    const page = await newPage(
      { viewport: { width: 960, height: 600 }, ...options },
      options.allowErrors,
    );
    await page.goto(new URL(path, inject(server)).href);
    return page;
  };
}

/** Waits for the page's game, for its pictures and its drawing code, and for a frame with them. */
export async function untilDrawn(page: Page): Promise<void> {
  await page.waitForFunction(() => window.game?.renderer.ready);
  await frames(page, 1);
}

export const tickOf = (page: Page) => page.evaluate(() => window.game?.engine.tick);

export const step = (page: Page, ticks: number) =>
  page.evaluate((ticks) => window.game?.engine.step(ticks), ticks);

/** Like `step`, but it waits for the scenes that the game loads. */
export const advance = (page: Page, ticks: number) =>
  page.evaluate((ticks) => window.game?.engine.advance(ticks), ticks);

/** The page as it is on screen. `at` gives a device pixel's red, green and blue. */
export async function pixelsOf(page: Page) {
  const { width, height, data } = PNG.sync.read(await page.screenshot());
  const at = (x: number, y: number) => {
    const start = (Math.floor(y) * width + Math.floor(x)) * 4;
    return [...data.subarray(start, start + 3)];
  };
  return { width, height, data, at };
}
