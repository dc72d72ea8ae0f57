import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { openChromium } from "./chromium.ts";
import { launchFirefox } from "./firefox.ts";
import { cellsThatDiffer, pictureOf } from "./picture.ts";
import { serveSites } from "./sites.ts";
import { openTab, type Tab } from "./webdriver.ts";
import { launchWebKit } from "./webkit.ts";

/** A key to hold, if any, and for how many ticks. */
type Move = readonly [key: string | null, ticks: number];

const GAMES: Record<string, { readonly click?: string; readonly moves: readonly Move[] }> = {
  starter: {
    moves: [
      ["d", 60],
      ["ArrowUp", 20],
    ],
  },
  pingpong: {
    moves: [
      [null, 5],
      [" ", 30],
      ["a", 30],
    ],
  },
  "football-play": {
    moves: [
      ["Enter", 120],
      ["d", 40],
      ["j", 20],
    ],
  },
  maze: {
    moves: [
      ["Enter", 5],
      ["ArrowLeft", 240],
    ],
  },
  platformer: {
    moves: [
      ["ArrowRight", 60],
      [" ", 16],
    ],
  },
  survivor: {
    moves: [
      [" ", 5],
      ["d", 90],
    ],
  },
  battle: {
    click: "Battle!",
    moves: [
      [null, 300],
      ["1", 100],
    ],
  },
  sling: {
    moves: [
      [null, 10],
      [" ", 120],
    ],
  },
  // For its kernel and its points.
  swarm: { moves: [[null, 30]] },
  // For their shaders.
  particles: { moves: [[" ", 120]] },
  trails: { moves: [[null, 120]] },
  // For its linked shaders, and its table of masks.
  masks: { moves: [[null, 60]] },
};
/** Examples that have shaders which no game above has. */
const SHADED = [
  ...["shaders", "post-processing", "normal-maps", "repeating"],
  ...["nine-slice", "polygons", "viewports", "planet"],
];
const PATIENTLY = { timeout: 60_000 };

let sites: Awaited<ReturnType<typeof serveSites>>;
beforeAll(async () => {
  sites = await serveSites();
  return sites.close;
});

const goTo = (tab: Tab, tick: number) => tab.evaluate((tick) => window.spy.goTo(tick), tick);
const hashOf = (tab: Tab) => tab.evaluate(() => window.spy.hash());
const tickOf = (tab: Tab) => tab.evaluate(() => window.game.engine.tick);
const troubleIn = (tab: Tab) =>
  tab.evaluate(() => {
    const alerts = [...document.querySelectorAll("[role=alert]")].map((it) => it.textContent);
    return [...(window.spy?.errors ?? []), ...alerts.filter(Boolean)];
  });

/** Leaves the game paused at tick 0. */
async function open(tab: Tab, game: string): Promise<void> {
  await tab.goto(sites.urlOf(game));
  const state = async () =>
    (await tab.evaluate(() => Boolean(window.game))) ? "open" : troubleIn(tab);
  await expect.poll(state, PATIENTLY).toBe("open");
  const click = GAMES[game]?.click;
  if (click) {
    const { x, y } = await tab.evaluate((label) => {
      const button = [...document.querySelectorAll("button")].find(
        (it) => it.textContent === label,
      );
      return button.getBoundingClientRect().toJSON();
    }, click);
    await tab.click(x + 9, y + 9);
    await expect.poll(() => tab.evaluate(() => window.game.engine.paused), PATIENTLY).toBe(false);
  }
  await tab.evaluate(() => {
    const { game } = window;
    // The page around it wraps its words differently in each browser.
    game.canvas.parentElement.style.cssText = "position: fixed; inset: 0; z-index: 9";
    game.engine.paused = true;
    game.restart();
  });
  await goTo(tab, 0);
}

async function play(tab: Tab, game: string) {
  await open(tab, game);
  const first = { hash: await hashOf(tab), picture: await pictureOf(tab) };
  let tick = 0;
  for (const [key, ticks] of GAMES[game].moves) {
    if (key) await tab.keyDown(key);
    tick += ticks;
    await goTo(tab, tick);
    if (key) await tab.keyUp(key);
  }
  return { first, last: { tick, hash: await hashOf(tab), picture: await pictureOf(tab) } };
}

/** Hands the page these pads, in place of the machine's. Sticks are x and y, with y downward. */
function plugIn(tab: Tab, sticks: (readonly number[] | null)[]) {
  return tab.evaluate((sticks) => {
    const buttons = Array.from({ length: 17 }, () => ({
      pressed: false,
      touched: false,
      value: 0,
    }));
    const pad = { id: "Test pad", connected: true, mapping: "standard", buttons };
    navigator.getGamepads = () =>
      sticks.map((stick, index) => stick && { ...pad, index, axes: [...stick, 0, 0] });
  }, sticks);
}

const BROWSERS = {
  Chromium: openChromium,
  Firefox: () => openTab(launchFirefox),
  WebKit: () => openTab(launchWebKit),
};

let chromium: Tab;
beforeAll(async () => {
  chromium = await openChromium();
  return () => chromium.close();
});
const played = new Map<string, Awaited<ReturnType<typeof play>>>();

/** Each game is played there once. */
async function inChromium(game: string) {
  if (!played.has(game)) {
    const { first, last } = await play(chromium, game);
    if (GAMES[game].moves.some(([key]) => key)) {
      await goTo(chromium, 0);
      await chromium.evaluate(() => window.game.timeline.branch());
      await goTo(chromium, last.tick);
      expect(await hashOf(chromium), "The keys must matter.").not.toBe(last.hash);
    }
    expect(await troubleIn(chromium)).toEqual([]);
    // It would go on drawing, on the cores that the other browser needs.
    await chromium.goto("about:blank");
    played.set(game, { first, last });
  }
  return played.get(game);
}

describe.each(Object.entries(BROWSERS))("%s", (browser, launch) => {
  let tab: Tab;
  beforeAll(async () => {
    tab = await launch();
  });
  afterEach(async () => {
    const trouble = await troubleIn(tab);
    await tab.goto("about:blank");
    expect(trouble).toEqual([]);
  });
  afterAll(() => tab?.close());

  // Chromium is the reference.
  test.each(browser === "Chromium" ? [] : Object.keys(GAMES))(
    "%s takes keys, draws and rewinds as in Chromium",
    async (game) => {
      const expected = await inChromium(game);
      const { first, last } = await play(tab, game);
      expect([first.hash, last.hash]).toEqual([expected.first.hash, expected.last.hash]);
      // Play changes the picture far more than the browser does.
      const tolerance = cellsThatDiffer(expected.first.picture, expected.last.picture) / 10;
      expect(cellsThatDiffer(last.picture, expected.last.picture)).toBeLessThan(tolerance);

      await goTo(tab, 0);
      expect(await hashOf(tab)).toBe(first.hash);
      expect(cellsThatDiffer(await pictureOf(tab), expected.first.picture)).toBeLessThan(tolerance);
      await goTo(tab, last.tick);
      expect(await hashOf(tab)).toBe(last.hash);
    },
  );

  test.each(browser === "Chromium" ? [] : SHADED)("compiles the shaders of %s", async (example) => {
    await open(tab, example);
    await goTo(tab, 10);
    await pictureOf(tab);
    expect(await tab.evaluate(() => window.game.renderer.stats.drawCalls)).toBeGreaterThan(0);
    expect(await troubleIn(tab)).toEqual([]);
  });

  test("holding R rewinds", async () => {
    await open(tab, "platformer");
    await goTo(tab, 20);
    await tab.keyDown("r");
    await expect.poll(() => tickOf(tab), PATIENTLY).toBe(0);
    await tab.keyUp("r");
  });

  test("a gamepad in any slot steers, lets go when it is unplugged, and replays", async () => {
    await open(tab, "starter");
    const axes = () =>
      tab.evaluate(() => ["across", "up"].map((it) => window.game.engine.input.axis(it)));
    await plugIn(tab, [[0.1, -0.1]]);
    await goTo(tab, 5);
    expect(await axes()).toEqual([0, 0]);
    await plugIn(tab, [null, [0.1, 0], [0, -0.6]]);
    await goTo(tab, 10);
    expect(await axes()).toEqual([0, 0.5]);
    await plugIn(tab, [null, null, null]);
    await goTo(tab, 15);
    expect(await axes()).toEqual([0, 0]);

    const hash = await hashOf(tab);
    await goTo(tab, 8);
    expect(await axes()).toEqual([0, 0.5]);
    await goTo(tab, 15);
    expect(await hashOf(tab)).toBe(hash);
  });

  test("a key wakes the sound, and gathering a light is heard", async () => {
    await open(tab, "starter");
    await tab.keyDown("d");
    await expect.poll(() => tab.evaluate(() => window.spy.audioState()), PATIENTLY).toBe("running");
    const [before, after] = await tab.evaluate(async () => {
      const { game, spy } = window;
      const before = spy.loudness();
      game.engine.step(120);
      for (let waits = 0; waits < 2000 && spy.loudness() < 0.05; waits++) {
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return [before, spy.loudness()];
    });
    await tab.keyUp("d");
    expect(before).toBe(0);
    expect(after).toBeGreaterThanOrEqual(0.05);
  });
});
