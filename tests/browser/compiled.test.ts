import { expect, test } from "vitest";
import { useBrowser } from "./support.ts";

const open = useBrowser();

test("the profiler says how a compiled system ran, and where it went a lane at a time", async () => {
  const page = await open("/?demo=survivor&tools=profiler", {
    viewport: { width: 1100, height: 700 },
  });
  const row = page.getByRole("rowheader", { name: "chase" });
  const summary = row.getByText("SIMD, 2 lanes, f64, 1 thread");
  await summary.waitFor();
  // Rows change places while the game plays.
  await page.keyboard.press("p");
  await summary.click();
  const serial = row.getByText(/^horde\.ts:\d+: one lane at a time: elements of counts$/);
  await serial.last().waitFor();
  expect(await serial.count()).toBe(4);
});

test("without WebAssembly a game plays on to the same state, and says so", async () => {
  const page = await open("/?paused");
  async function heightsAfterASecond() {
    await page.waitForFunction(() => window.game);
    return page.evaluate(() => {
      const { engine } = window.game;
      engine.step(60);
      const Position = engine.world.scene.catalogue.components.get("Position");
      return [...engine.world.columns(Position).y.subarray(4096, 4196)];
    });
  }
  const onSimd = await heightsAfterASecond();
  expect(new Set(onSimd).size).toBeGreaterThan(50);
  expect(await page.getByRole("alert").count()).toBe(0);

  await page.addInitScript("delete globalThis.WebAssembly");
  await page.reload();
  expect(await heightsAfterASecond()).toEqual(onSimd);
  await page.getByRole("alert").getByText("Running on the slower scalar backend").waitFor();
});
