import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { frames } from "./demos-fixture/open.ts";
import { useBrowser } from "./support.ts";

const open = useBrowser();

test("the murmuration shows its real source beside a sky that rewinds", async () => {
  const page = await open("/?demo=flock&paused", { viewport: { width: 960, height: 480 } });
  await page.waitForFunction(() => window.game);
  await page.evaluate(() => game.renderer.whenReady());
  const shown = await page.locator("pre code").textContent();
  expect(shown).toContain("for (const other of neighbours)");
  expect(readFileSync("scenes/flock/flock.ts", "utf8")).toContain(shown);
  const sky = await page.locator("canvas").boundingBox();
  expect(sky.x + sky.width).toBe((await page.locator(".flock-code").boundingBox()).x);

  async function pictureAfter(move: () => unknown) {
    await page.evaluate(move);
    await frames(page, 1);
    const picture = await page.screenshot({ clip: { ...sky, y: sky.y + 80, height: 200 } });
    return picture.toString("base64");
  }
  const early = await pictureAfter(() => game.engine.advance(3));
  expect(await page.evaluate(() => game.renderer.stats.drawn)).toBeGreaterThan(100_000);
  expect((await pictureAfter(() => game.engine.advance(10))) === early).toBe(false);
  expect((await pictureAfter(() => game.timeline.seek(3))) === early).toBe(true);
});
