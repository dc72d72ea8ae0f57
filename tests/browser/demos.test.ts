import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { frames } from "./demos-fixture/open.ts";
import { step, tickOf, useBrowser } from "./support.ts";

const open = useBrowser();
const SMALL = { viewport: { width: 660, height: 450 } };
/** Software GL costs by the pixel. */
const TINY = { viewport: { width: 400, height: 300 } };
const NAMES = Object.keys(import.meta.glob("/scenes/**/*.demo.json")).map((path) =>
  path.replace(/^.*\/|\.demo\.json$/g, ""),
);
const MAPS = Object.keys(import.meta.glob("/scenes/**/*.{tmx,tmj,world,ldtk}"));
const CARDS = [...NAMES, ...MAPS.map((path) => encodeURIComponent(path.slice(1)))];

async function openDemo(name: string, options = SMALL) {
  const page = await open(`/?demo=${name}&paused`, options);
  await page.waitForFunction(() => window.game || document.querySelector("[role=alert]"));
  return page;
}

const button = (page: Page, name: string) => page.getByRole("button", { name });

// In one page, whose caches make each entry after the first quicker.
test("every gallery entry opens, plays and rewinds with no error", async () => {
  const page = await openDemo("shapes", TINY);
  const alerts = () => page.getByRole("alert").allInnerTexts();
  for (const name of NAMES) {
    await page.goto(new URL(`?demo=${name}&paused`, page.url()).href);
    await page.waitForFunction(() => window.game || document.querySelector("[role=alert]"));
    expect(await alerts(), name).toEqual([]);
    const status = await page.evaluate(async () => {
      const { engine, timeline, renderer } = window.game;
      await renderer.whenReady();
      await engine.advance(2);
      timeline.seek(0);
      return engine.status;
    });
    await frames(page, 1);
    expect(["running", "waiting"], name).toContain(status);
    expect(await alerts(), name).toEqual([]);
  }
}, 400_000);

test("keys step, pause, rewind and change the speed", async () => {
  const page = await openDemo("swarm");
  for (const key of [".", ".", ".", ","]) await page.keyboard.press(key);
  expect(await tickOf(page)).toBe(2);

  await page.keyboard.press("]");
  await page.keyboard.press("p");
  await page.waitForFunction(() => window.game.engine.tick > 20);
  await page.keyboard.press("p");
  const pausedAt = await tickOf(page);
  await frames(page);
  expect(await tickOf(page)).toBe(pausedAt);

  await page.keyboard.down("r");
  await page.waitForFunction(() => window.game.engine.tick === 0);
  await page.keyboard.up("r");
  await page.keyboard.press("m");
  const state = await page.evaluate(() => {
    const { engine, timeline, audio } = window.game;
    return [engine.paused, engine.timeScale, timeline.end, audio.muted];
  });
  expect(state).toEqual([true, 2, pausedAt, true]);
});

test("the scrubber and the buttons move through time, by mouse and by keyboard", async () => {
  const page = await openDemo("swarm");
  await step(page, 10);
  await frames(page);
  const scrubber = page.getByRole("slider", { name: "Tick" });
  await scrubber.click();
  expect(await tickOf(page)).toBe(5);
  await page.keyboard.press("ArrowRight");
  expect(await tickOf(page)).toBe(6);

  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  expect(await tickOf(page)).toBe(7);
  await button(page, "Step back").click();
  expect(await tickOf(page)).toBe(6);

  await button(page, "Hold to rewind").hover();
  await page.mouse.down();
  await page.waitForFunction(() => window.game.engine.tick === 0);
  await page.mouse.up();
  await button(page, "Restart").click();
  expect(await page.evaluate(() => [game.timeline.end, game.engine.timeScale])).toEqual([0, 1]);
});

test("on a phone nothing overflows, and the gallery leads to every demo", async () => {
  const page = await openDemo("swarm", { viewport: { width: 320, height: 560 }, hasTouch: true });
  const overflowing = await page.$$eval("button, input, canvas, .tl-stat", (elements) =>
    elements.filter((element) => element.getBoundingClientRect().right > innerWidth).map(String),
  );
  expect(overflowing).toEqual([]);
  expect((await page.getByRole("main").boundingBox())?.height).toBeGreaterThan(330);

  await button(page, "Gallery").tap();
  await page.getByRole("dialog").waitFor();
  const links = await page.getByRole("navigation").getByRole("link").all();
  const targets = await Promise.all(links.map((link) => link.getAttribute("href")));
  expect(targets.sort()).toEqual(CARDS.map((name) => `?demo=${name}`).sort());
  const picture = page.getByRole("link", { name: "Swarm" }).first().locator("img");
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBe(480);
});

test("a mistyped address names the nearest demo", async () => {
  const page = await openDemo("swram");
  expect(await page.getByRole("alert").innerText()).toContain('Did you mean "swarm"?');
});

test("a browser with no WebGL is told so once, and keeps the gallery", async () => {
  const page = await open("/?demo=none", { ...TINY, allowErrors: /WebGL/ });
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.getByRole("link", { name: "Tickloom" }).click();
  await page.getByRole("alert").getByText("This game draws with WebGL 2.").waitFor();
  await button(page, "Gallery").click();
  expect(await page.getByRole("dialog").getByRole("link").count()).toBe(CARDS.length);
  expect(await page.locator("[role=alert]").count()).toBe(1);
});

describe("from source, as by npm start", () => {
  const openSource = useBrowser("source");

  test("the start page plays, and its gallery has every demo", async () => {
    const page = await openSource("/", TINY);
    await page.waitForFunction(() => window.game?.engine.tick > 2);
    await button(page, "Gallery").click();
    expect(await page.getByRole("dialog").getByRole("link").count()).toBe(CARDS.length);
    expect(await page.locator("[role=alert]").count()).toBe(0);
  });
});
