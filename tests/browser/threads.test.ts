import type { Page } from "playwright-core";
import { hashWorld } from "tickloom";
import { describe, expect, test } from "vitest";
import { ISOLATION } from "../support/chromium.ts";
import { play } from "../support/play.ts";
import { useBrowser } from "./support.ts";
import { scene } from "./threads-scene.ts";

const PAGE = "tests/browser/threads.html";

async function mount(page: Page, threads: number): Promise<void> {
  await page.waitForFunction(() => window.mount);
  await page.evaluate((count) => window.mount(count), threads);
}

const step = (page: Page, ticks: number) => page.evaluate((count) => window.step(count), ticks);
const alerts = (page: Page) => page.getByRole("alert").allInnerTexts();

async function hashInNode(ticks: number): Promise<string> {
  const engine = await play(scene);
  engine.step(ticks);
  return hashWorld(engine.world);
}

describe("an isolated page", () => {
  const open = useBrowser("isolated");

  test.each([2, 4])(
    "%d threads give the hash of one in Node, and end with the game",
    async (count) => {
      const page = await open(PAGE);
      await mount(page, count);
      await step(page, 1);
      await page.waitForFunction((workers) => window.threads.workersReady === workers, count - 1);
      await page.waitForFunction(() => window.step(10) && window.threads.slicesByWorkers > 20);
      const { tick, hash } = await step(page, 30);
      expect(hash).toBe(await hashInNode(tick));
      expect([await alerts(page), page.workers().length]).toEqual([[], count - 1]);

      await page.evaluate(() => window.game.engine.stop());
      await expect.poll(() => page.workers().length).toBe(0);
    },
  );

  test("a worker that dies fails the game with its cause", async () => {
    const page = await open(PAGE, { allowErrors: /worn out/ });
    await page.context().route(/kernel-worker\.js/, (route) =>
      route.fulfill({
        contentType: "text/javascript",
        headers: ISOLATION,
        body: 'throw new Error("worn out");',
      }),
    );
    await mount(page, 3);
    await page.evaluate(() => {
      window.game.outcome.catch(() => undefined);
      window.game.engine.paused = false;
    });
    await page.waitForFunction(() => window.game.engine.status === "failed");
    expect((await alerts(page)).join()).toMatch(/has lost a worker thread: .*worn out/);
    await expect.poll(() => page.workers().length).toBe(0);
  });
});

describe("a page that is not isolated", () => {
  const open = useBrowser("source");

  test("runs on one thread, and says why", async () => {
    const page = await open(PAGE);
    await mount(page, 4);
    expect((await step(page, 30)).hash).toBe(await hashInNode(30));
    expect(await page.evaluate(() => window.threads.count)).toBe(1);
    expect(page.workers()).toEqual([]);
    expect(await alerts(page)).toEqual([
      expect.stringMatching(/one thread.*not cross-origin isolated.*Cross-Origin-Opener-Policy/),
    ]);
  });
});
