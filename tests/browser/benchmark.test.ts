import { expect, test } from "vitest";
import { useBrowser } from "./support.ts";

const open = useBrowser();

test("the benchmark sweeps, plots each count, owns up to software GL, and can be stopped", async () => {
  const page = await open("/?demo=benchmark&paused", { viewport: { width: 480, height: 400 } });
  const panel = page.locator(".benchmark");
  await panel.waitFor();
  expect(await panel.innerText()).toMatch(/draws in software.*SwiftShader/s);

  // A clock by which 60 Hz has room for 250 sprites, so that the sweep is short and always the same.
  await page.evaluate(() => {
    const { game } = window;
    let now = 0;
    performance.now = () => now;
    game.onFrame(({ ticks }) => {
      now += (ticks * game.renderer.stats.drawn * 1000) / 60 / 250.5;
    });
  });
  await page.getByRole("button", { name: "Start", exact: true }).click();
  await panel.getByRole("row", { name: /^1,000 66.5 ms/ }).waitFor();
  await page.getByRole("button", { name: "Run again" }).waitFor();
  const counts = await panel.locator("td:first-child").allInnerTexts();
  expect(counts).toEqual(["100", "180", "240", "280", "320", "1,000"]);
  expect(await panel.locator("header b").innerText()).toBe("240");
  expect(await panel.locator("svg circle").count()).toBe(3 * counts.length);

  await page.getByRole("button", { name: "Run again" }).click();
  await page.getByRole("button", { name: "Stop" }).click();
  await panel.getByText("Stopped.").waitFor();
  const after = await page.evaluate(() => [game.engine.world.entityCount, game.engine.paused]);
  expect(after).toEqual([3000, true]);
});
