import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { tickOf, useBrowser } from "./support.ts";

const open = useBrowser();

async function drag(page: Page, from: number[], to: number[]) {
  await page.mouse.move(from[0], from[1]);
  await page.mouse.down();
  // Until a tick has seen where the press began, unless the press has paused the game.
  const pressedAt = await tickOf(page);
  await page.waitForFunction((tick) => game.engine.tick > tick || game.engine.paused, pressedAt);
  await page.mouse.move(to[0], to[1], { steps: 3 });
  await page.mouse.up();
}

test("a throw is taken back by the button or the slider, and leaves its path behind", async () => {
  const page = await open("/?demo=sling");
  const stonesLeft = (count: number) => page.getByLabel(`${count} stones left`).waitFor();
  const path = () => page.locator("polyline").first().getAttribute("points");
  await stonesLeft(3);
  await drag(page, [500, 250], [480, 350]);
  await stonesLeft(2);
  await expect.poll(path).toMatch(/( \S+){5}/);

  await page.getByRole("button", { name: "Take back" }).click();
  await stonesLeft(3);
  await page.waitForFunction(() => !window.game.engine.paused);
  expect(await path()).toMatch(/( \S+){5}/);

  await page.keyboard.press("Space");
  await stonesLeft(2);
  const { x, y, width, height } = await page.locator(".rewinder input").boundingBox();
  await drag(page, [x + width - 4, y + height / 2], [x, y + height / 2]);
  await stonesLeft(3);
  // The throw is gone from the future too, so it does not play again.
  expect(await page.evaluate(() => window.game.timeline.end - window.game.engine.tick)).toBe(0);
});
