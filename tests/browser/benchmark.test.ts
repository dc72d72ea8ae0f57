import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { parseReport } from "tickloom/io/measure";
import { expect, test } from "vitest";
import { useBrowser } from "./support.ts";

const open = useBrowser();

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function saved(page: Page, format: string): Promise<string> {
  const downloading = page.waitForEvent("download");
  await button(page, `Save ${format}`).click();
  return readFileSync(await (await downloading).path(), "utf8");
}

async function compareWith(page: Page, report: object): Promise<void> {
  const choosing = page.waitForEvent("filechooser");
  await button(page, "Compare…").click();
  const buffer = Buffer.from(JSON.stringify(report));
  await (await choosing).setFiles({ name: "old.json", mimeType: "application/json", buffer });
}

test("the benchmark sweeps, owns up to software GL, and can be saved, compared and stopped", async () => {
  const page = await open("/?demo=benchmark&paused", { viewport: { width: 480, height: 400 } });
  const panel = page.locator(".benchmark");
  await panel.waitFor();
  expect(await panel.innerText()).toMatch(/draws in software.*SwiftShader/s);
  expect(await button(page, "Save JSON").isDisabled()).toBe(true);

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

  const report = parseReport("report.json", Buffer.from(await saved(page, "JSON")));
  expect(report).toMatchObject({
    crowd: ["spark"],
    canvas: { width: 480 },
    fit: { hertz: 60, fits: 240, misses: 280 },
    notes: expect.arrayContaining([expect.stringContaining("draws in software")]),
  });
  expect(report.rows.at(-1)).toMatchObject({ count: 1000, entities: 1000, median: 66.53 });
  expect(report.rows[0].systems.map(({ name }) => name)).toContain("moveBodies");

  await compareWith(page, { ...report, version: 2 });
  await panel.getByText(/^old\.json:1:\d+: .*reads version 1, not 2/).waitFor();
  // As from `tickloom bench`, which draws nothing.
  const rows = report.rows.map((row) => ({ ...row, median: 2 * row.median }));
  await compareWith(page, { ...report, rows, canvas: undefined });
  await panel.getByRole("row", { name: /^1,000 66.5 ms \(−50%\)/ }).waitFor();
  expect(await panel.innerText()).toContain(
    "The saved report has another canvas: none, not 480 by",
  );
  expect(await panel.locator("svg circle").count()).toBe(4 * counts.length);
  expect(await saved(page, "CSV")).toMatch(
    /^count,.*,fits,median_ms_ratio,.*^1000,1000,\d+,66\.53,.*,0,0\.5,/ms,
  );
  expect(await saved(page, "HTML")).toMatch(
    /Time of a frame.*66\.5 \(−50%\).*its picture, of 480 by/s,
  );
  await button(page, "Compare…").click();
  expect(await panel.locator("svg circle").count()).toBe(3 * counts.length);

  await page.getByRole("button", { name: "Run again" }).click();
  await page.getByRole("button", { name: "Stop" }).click();
  await panel.getByText("Stopped.").waitFor();
  const after = await page.evaluate(() => [game.engine.world.entityCount, game.engine.paused]);
  expect(after).toEqual([3000, true]);
});
