import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { frames } from "./demos-fixture/open.ts";
import { pixelsOf, untilDrawn, useBrowser } from "./support.ts";

const open = useBrowser();

async function openPage(path: string, options = {}) {
  const page = await open(path, { viewport: { width: 660, height: 450 }, ...options });
  await untilDrawn(page);
  return page;
}

/** Of the canvas under the panel, the shares that are clearly blue and clearly red. */
async function huesOf(page: Page) {
  const { at } = await pixelsOf(page);
  const pixels = [];
  for (let y = 130; y < 350; y++) for (let x = 0; x < 660; x++) pixels.push(at(x, y));
  return {
    cool: pixels.filter(([red, , blue]) => blue > red + 40).length / pixels.length,
    warm: pixels.filter(([red, , blue]) => red > blue + 40).length / pixels.length,
  };
}

const worldAt = (page: Page, x: number, y: number) =>
  page.evaluate(([x, y]) => window.game.renderer.toWorld(x, y), [x, y]);
const zoomOf = (page: Page) => page.evaluate(() => window.game.renderer.viewer.zoom);
const near = ({ x, y }: { x: number; y: number }) => ({
  x: expect.closeTo(x, 2),
  y: expect.closeTo(y, 2),
});

test("the start page plays the swarm, shows its times, and changes its count", async () => {
  const page = await openPage("/");
  await page.waitForFunction(() => /Tick[\d.]+ msFrame[\d.]+ ms/.test(game.root.textContent));
  await page.keyboard.press("p");
  expect(Math.min(...Object.values(await huesOf(page)))).toBeGreaterThan(0.005);

  await page.getByRole("slider", { name: "Entities" }).press("Home");
  await page.waitForFunction(() => window.game.engine.world.entityCount < 2000);
  await untilDrawn(page);
  expect(await page.evaluate(() => game.renderer.stats.drawn)).toBe(1000);
  expect(await page.locator(".swarm-panel").innerText()).toContain("1,000");
});

test("the million scene loads and draws every body", async () => {
  const page = await openPage("/?demo=million&paused");
  await page.keyboard.press(".");
  await frames(page);
  const drawn = await page.evaluate(() => [game.engine.tick, game.renderer.stats.drawn]);
  expect(drawn).toEqual([1, 1_000_000]);
  expect(Math.min(...Object.values(await huesOf(page)))).toBeGreaterThan(0.05);
});

test("the point under the mouse stays under it through a drag and a zoom", async () => {
  const page = await openPage("/?paused");
  const [home, held] = [await worldAt(page, 0, 0), await worldAt(page, 200, 250)];
  await page.mouse.move(200, 250);
  await page.mouse.down();
  await page.mouse.move(300, 200);
  await page.mouse.up();
  await page.mouse.wheel(0, -400);
  await page.waitForFunction(() => window.game.renderer.viewer.zoom > 2);
  expect(await worldAt(page, 300, 200)).toEqual(near(held));

  await page.getByRole("button", { name: "Reset view" }).click();
  expect(await worldAt(page, 0, 0)).toEqual(near(home));
  await page.keyboard.press("+");
  expect(await zoomOf(page)).toBeCloseTo(1.25);
});

test("two fingers zoom about the point between them", async () => {
  const page = await openPage("/?paused", { hasTouch: true });
  const held = await worldAt(page, 300, 250);
  const session = await page.context().newCDPSession(page);
  for (const [type, reach] of [
    ["touchStart", 40],
    ["touchMove", 120],
  ] as const) {
    const touchPoints = [-1, 1].map((side) => ({ id: side + 1, x: 300 + side * reach, y: 250 }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await frames(page);
  }
  expect(await zoomOf(page)).toBeCloseTo(3);
  expect(await worldAt(page, 300, 250)).toEqual(near(held));
});
