import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { readWorld } from "./game-support.ts";
import { pixelsOf, step, useBrowser } from "./support.ts";

const open = useBrowser();

/** The place in the window that is `height` units over the middle of one of the garden's cells. */
const placeOf = (page: Page, column: number, row: number, height = 0) =>
  page.evaluate(({ x, y }) => window.game.renderer.toScreen(x, y), {
    x: 448 + (column - row) * 32,
    y: height - (column + row + 1) * 16,
  });

test.each([
  ["mouse", { viewport: { width: 960, height: 600 } }],
  ["touchscreen", { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true }],
] as const)(
  "with a %s the keeper walks where he is sent, and a rewind brings him back",
  async (device, options) => {
    const page = await open("/?demo=isometric&paused", options);
    await page.waitForFunction(() => window.game?.renderer.ready);
    const send = async (...spot: [number, number, number?]) => {
      const { x, y } = await placeOf(page, ...spot);
      await (device === "mouse" ? page.mouse.click(x, y) : page.touchscreen.tap(x, y));
      await step(page, 240);
      return readWorld(page, "Cell", "Keeper");
    };
    await step(page, 60);
    const before = await pixelsOf(page);
    // Over the bridge, and then to the head of a lantern, which is drawn over another cell.
    expect(await send(9, 4)).toEqual({ column: 9, row: 4 });
    expect(await send(12, 4, 40)).toEqual({ column: 11, row: 4 });
    expect(await readWorld(page, "Keeper")).toMatchObject({ steps: 9 });

    await page.evaluate(() => window.game.timeline.seek(60));
    expect(await readWorld(page, "Cell", "Keeper")).toEqual({ column: 4, row: 6 });
    const after = await pixelsOf(page);
    const { x, y } = await placeOf(page, 4, 6, 14);
    expect(after.at(x, y)).toEqual(before.at(x, y));
  },
);
