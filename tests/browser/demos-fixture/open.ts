import type { Page } from "playwright-core";

export const FIXTURE = "/tests/browser/demos-fixture/index.html";
export const SMALL = { viewport: { width: 440, height: 280 } };

/** The game is 40 by 20 units, on a canvas of 400 by 200 pixels whose middle is at (220, 120). */
export async function mounted(opening: Page | Promise<Page>) {
  const page = await opening;
  await page.evaluate(() => window.mount());
  const step = (ticks = 1) => page.evaluate((ticks) => window.step(ticks), ticks);
  return { page, step };
}

export function frames(page: Page, count = 2) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}
