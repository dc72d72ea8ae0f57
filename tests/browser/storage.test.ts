import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { FIXTURE, mounted, SMALL } from "./demos-fixture/open.ts";
import { useBrowser } from "./support.ts";

const open = useBrowser("source");
const BEST = "tickloom:tally:best";

/** Mounts the game and jumps once, which is a new best if there is none. */
async function jumpOnce(page: Page) {
  const { step } = await mounted(page);
  await page.keyboard.press("Space");
  return step(2);
}

async function bestAfterReload(page: Page) {
  await page.reload();
  return (await (await mounted(page)).step()).best;
}

const alerts = async (page: Page) => (await page.getByRole("alert").allInnerTexts()).join("\n");

test("a persistent value survives a reload", async () => {
  const page = await open(FIXTURE, SMALL);
  await jumpOnce(page);
  expect(await bestAfterReload(page)).toBe(1);
  expect(await alerts(page)).toBe("");
});

test.each([
  ["damaged", '{"version":1,"va'],
  ["of the wrong type", '{"version":1,"value":"many"}'],
])("a value that is %s is backed up, and the player is told", async (_, text) => {
  const page = await open(FIXTURE, SMALL);
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [BEST, text]);
  expect(await jumpOnce(page)).toMatchObject({ best: 1 });
  expect(await alerts(page)).toContain(`backup-1:${BEST}`);
  expect(await bestAfterReload(page)).toBe(1);
  expect(await page.evaluate((key) => localStorage.getItem(key), `backup-1:${BEST}`)).toBe(text);
});

test("with full storage the game plays on and says so", async () => {
  const page = await open(FIXTURE, SMALL);
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler-${size}`, "x".repeat(size));
      } catch {}
    }
  });
  expect(await jumpOnce(page)).toMatchObject({ best: 1 });
  expect(await alerts(page)).toContain("storage is full");
  await page.evaluate(() => window.game.restart());
  expect(await page.evaluate(() => window.step())).toMatchObject({ jumps: 0, best: 1 });
});

test("with blocked storage the game plays on and says so", async () => {
  const page = await open(FIXTURE, SMALL);
  await page.evaluate(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  expect(await jumpOnce(page)).toMatchObject({ best: 1 });
  expect(await alerts(page)).toContain("storage is blocked");
});

test("games with one scene path in two folders keep their values apart, and start with the shared ones", async () => {
  const page = await open(FIXTURE, SMALL);
  await page.evaluate(() =>
    localStorage.setItem("tickloom:tally.scene.json:best", '{"version":1,"value":1}'),
  );
  async function bestIn(folder: string, jumps: number) {
    await page.reload();
    await page.evaluate((folder) => {
      const host = { ...window.host, assetUrl: (path: string) => `/${folder}/${path}` };
      return window.mount(undefined, { host, name: undefined });
    }, folder);
    for (let jump = 0; jump < jumps; jump++) {
      await page.keyboard.press("Space");
      await page.evaluate(() => window.step(2));
    }
    return (await page.evaluate(() => window.step())).best;
  }
  const bests = [await bestIn("one", 3), await bestIn("other", 0), await bestIn("one", 0)];
  expect(bests).toEqual([3, 1, 3]);
});

test("a value from another tab is copied before it is replaced", async () => {
  const page = await open(FIXTURE, SMALL);
  const { step } = await mounted(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await jumpOnce(other);
  await other.keyboard.press("Space");
  await other.evaluate(() => window.step(2));
  const itemOf = (name: string) => page.evaluate((name) => localStorage.getItem(name), name);
  await expect.poll(() => itemOf(BEST)).toBe('{"version":1,"value":2}');

  await page.keyboard.press("Space");
  expect(await step(2)).toMatchObject({ best: 1 });
  expect(await alerts(page)).toContain(`replaced-1:${BEST}`);
  expect(await itemOf(`replaced-1:${BEST}`)).toBe('{"version":1,"value":2}');
});
