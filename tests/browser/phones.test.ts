import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { frames } from "./demos-fixture/open.ts";
import { buttonOf, goToDemo, readWorld, writeWorld } from "./game-support.ts";
import { expectToFit, fingersOn, PHONES } from "./phone-support.ts";
import { advance, pixelsOf, step, tickOf, untilDrawn, useBrowser } from "./support.ts";

const browse = useBrowser();

async function open(demo: string, options: object = { viewport: PHONES[0], hasTouch: true }) {
  const page = await browse(`/?demo=${demo}&paused`, options);
  await page.waitForFunction(() => window.game);
  return page;
}

const axis = (page: Page, name: string) =>
  page.evaluate((name) => window.game.engine.input.axis(name), name);

/** So that a button can unpause the game while the test steps it. */
const stopTheClock = (page: Page) =>
  page.evaluate(() => {
    window.game.engine.timeScale = 0;
  });

test("the stick has a dead zone and levels, works beside a button, and lets go", async () => {
  const page = await open("platformer");
  const fingers = await fingersOn(page);
  await expectToFit(page, "platformer");
  const canvas = await page.locator("canvas").boundingBox();
  const controls = await page.locator(".tl-touch").boundingBox();
  expect(canvas.y + canvas.height, "the picture makes room").toBe(controls.y);

  const levels = [];
  for (const push of [4, 17, -90]) {
    await fingers.pushStick(push, 30);
    await step(page, 2);
    levels.push(await axis(page, "move"));
    await fingers.lift(push > 0 ? "touchEnd" : "touchCancel");
    await step(page, 2);
    levels.push(await axis(page, "move"));
  }
  expect(levels).toEqual([0, 0, 0.5, 0, -1, 0]);

  await step(page, 30);
  const from = await readWorld(page, "Position", "Hero");
  await fingers.pushStick(40, 0);
  await fingers.hold(buttonOf(page, "Jump"));
  await step(page, 12);
  const to = await readWorld(page, "Position", "Hero");
  expect(Math.min(to.x - from.x, to.y - from.y)).toBeGreaterThan(8);

  await page.evaluate(() => window.game.restart());
  await step(page, 1);
  expect(await axis(page, "move"), "held through a restart").toBe(1);
});

test("the stick steers the examples and classic ping-pong", async () => {
  const page = await open("shapes");
  const fingers = await fingersOn(page);
  for (const [demo, tag, way] of [
    ["camera", "Runner", { x: -1, y: 1 }],
    ["tiled", "Walker", { x: 1, y: -1 }],
    ["ldtk", "Fox", { x: 1, y: -1 }],
    ["grid", "IsLantern", { x: -1, y: 0 }],
    ["pingpong-classic", "Racket", { x: -1, y: 0 }],
  ] as const) {
    await goToDemo(page, demo);
    await expectToFit(page, demo);
    const from = await readWorld(page, "Position", tag);
    await fingers.pushStick(40 * way.x, 40 * way.y);
    await step(page, 10);
    await fingers.lift();
    const to = await readWorld(page, "Position", tag);
    expect({ x: Math.sign(to.x - from.x), y: Math.sign(to.y - from.y) }, demo).toEqual(way);
  }
});

test("classic ping-pong says that the ball was missed, and plays again by a tap or a key", async () => {
  const page = await open("pingpong-classic");
  for (const again of [
    () => buttonOf(page, "Play again").tap(),
    () => page.keyboard.press("Space"),
  ]) {
    await step(page, 1000);
    await page.getByText("The ball stayed up for 13.5 seconds.").waitFor();
    await expectToFit(page, "the miss");
    await again();
    await page.getByText("Missed!").waitFor({ state: "hidden" });
    expect(await tickOf(page)).toBe(0);
  }
});

test("football is played by touch, and nothing covers the pitch", async () => {
  const page = await open("football-play");
  const fingers = await fingersOn(page);
  await stopTheClock(page);
  await expectToFit(page, "the help");
  await buttonOf(page, "Kick off").tap();
  await expectToFit(page, "the match", async () => {
    const atCorners = await page.evaluate(() =>
      [-350, 350].flatMap((across) =>
        [-200, 200].map((up) => {
          const { x, y } = window.game.renderer.toScreen(across, up);
          const covers = [...document.querySelectorAll(".tl-touch > *, .buttons, .scoreboard")];
          return covers.some((cover) => {
            const box = cover.getBoundingClientRect();
            return x > box.left && x < box.right && y > box.top && y < box.bottom;
          });
        }),
      ),
    );
    expect(atCorners).toEqual([false, false, false, false]);
  });

  await step(page, 1);
  await fingers.pushStick(0, 40);
  await step(page, 15);
  expect([await axis(page, "moveX"), await axis(page, "moveY")]).toEqual([0, 1]);
  await fingers.hold(buttonOf(page, "Pass"));
  await step(page, 2);
  expect((await readWorld(page, "Statistics")).passes[0]).toBe(1);
  await fingers.hold(buttonOf(page, "Shoot"));
  await step(page, 1);
  expect(await axis(page, "shoot")).toBe(1);
});

test("the league's result gives way to its table, and can be closed", async () => {
  const page = await open("football-league");
  const result = page.getByText("win the league");
  // A whole league takes minutes to play.
  await page.evaluate(() => window.game.engine.stop());
  await result.waitFor();
  await expectToFit(page, "full time");
  await buttonOf(page, "Final table").tap();
  await result.waitFor({ state: "hidden" });
  expect(await page.locator(".standings tbody tr:visible").count()).toBe(8);
  await expectToFit(page, "the table");

  await buttonOf(page, "Table").tap();
  await buttonOf(page, "Close").tap();
  await result.waitFor({ state: "hidden" });
  await buttonOf(page, "Again").tap();
  await page.waitForFunction(() => window.game.scene.seed === 2);
});

test("the survivor's screens fit, its hero is clear of them, and another night starts at once", async () => {
  const page = await open("survivor");
  const fingers = await fingersOn(page);
  expect(await page.locator("footer .hints kbd:visible").allInnerTexts()).toEqual(["Drag"]);
  await expectToFit(page, "the title", async () => {
    const hero = await page.evaluate(() => window.game.renderer.toScreen(0, -30));
    expect((await buttonOf(page, "Light the lantern").boundingBox()).y).toBeGreaterThan(hero.y);
  });
  await buttonOf(page, "Light the lantern").tap();
  await advance(page, 2);
  await expectToFit(page, "the night");
  await fingers.pushStick(40, 0);
  await advance(page, 10);
  expect((await readWorld(page, "Position", "Hero")).x).toBeGreaterThan(20);

  await writeWorld(page, "Hero", { experience: 6 });
  await advance(page, 2);
  await page.locator(".tl-stick").waitFor({ state: "hidden" });
  await fingers.lift();
  await expectToFit(page, "the offer");
  await page.locator(".card").last().tap();
  await advance(page, 2);
  expect((await readWorld(page, "Night")).phase).toBe("playing");
  expect(await axis(page, "across"), "a stick let go while it was hidden").toBe(0);

  await writeWorld(page, "Night", { phase: "lost", score: 12_345 });
  await expectToFit(page, "the ending");
  await buttonOf(page, "Another night").tap();
  await advance(page, 3);
  expect(await readWorld(page, "Night")).toMatchObject({ phase: "playing", score: 0 });
});

test("the maze's screens fit, and a phone on its side has a stick", async () => {
  const page = await open("maze");
  await stopTheClock(page);
  await expectToFit(page, "the title");
  await buttonOf(page, "Play").tap();
  await page.waitForFunction(() => !window.game.engine.paused);
  await step(page, 200);
  await writeWorld(page, "Score", { points: 123_450 });
  await expectToFit(page, "the garden");

  await page.setViewportSize(PHONES[2]);
  await frames(page);
  const from = await readWorld(page, "Position", "Hero");
  const fingers = await fingersOn(page);
  await fingers.pushStick(-40, 0);
  await step(page, 20);
  await fingers.lift();
  expect((await readWorld(page, "Position", "Hero")).x).toBeLessThan(from.x);

  await page.evaluate(() => window.game.engine.stop({ state: "Win", score: 123_450 }));
  await expectToFit(page, "the ending");
});

test("the other views and the workbench's toolbar fit", async () => {
  const page = await open("football");
  await expectToFit(page, "football");
  await goToDemo(page, "swarm");
  await expectToFit(page, "swarm");
  await goToDemo(page, "grid");
  await page.getByRole("button", { name: "Tools" }).tap();
  await page.getByRole("button", { name: "Paint" }).waitFor();
  await expectToFit(page, "the tools");
  await page.getByRole("button", { name: "Add", exact: true }).tap();
  await expectToFit(page, "a tool with options");
});

test("with a mouse there is no stick, and the text example's caption is clear of its cards", async () => {
  const page = await open("camera", { viewport: { width: 560, height: 420 } });
  expect(await page.locator(".tl-stick").isHidden()).toBe(true);

  await goToDemo(page, "text");
  await untilDrawn(page);
  const canvas = await page.locator("canvas").boundingBox();
  const cardsTop = await page.evaluate(() => window.game.renderer.toScreen(0, 240).y);
  const { at, width } = await pixelsOf(page);
  const inkedRows = [];
  for (let y = canvas.y + 1; y < cardsTop + 12; y++) {
    if (Array.from({ length: width }, (_, x) => at(x, y)[2]).some((blue) => blue > 130))
      inkedRows.push(y);
  }
  expect(inkedRows.length).toBeGreaterThan(8);
  expect(Math.max(...inkedRows)).toBeLessThan(cardsTop);
});
