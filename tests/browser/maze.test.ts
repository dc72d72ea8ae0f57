import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { advance, pixelsOf, useBrowser } from "./support.ts";

const open = useBrowser();
const viewport = { width: 390, height: 700 };

/** Play is paused and stepped, so that it does not depend on the frame rate. */
async function openGame(options = {}) {
  const page = await open("/?demo=maze&paused", { viewport, ...options });
  await page.waitForFunction(() => window.game?.renderer.ready);
  return page;
}

const stat = (page: Page, name: string) =>
  expect.poll(() => page.textContent(`[data-stat=${name}]`));

/** Clears the level but for the two sparks to one side of the hero. */
function leaveTwoSparks(page: Page, side: number) {
  return page.evaluate((side) => {
    window.game?.engine.edit((world) => {
      const [Cell, Edible] = ["Cell", "Edible"].map((name) =>
        world.scene.catalogue.components.get(name),
      );
      if (!Cell || !Edible) throw new Error("This is no maze.");
      const hero = world.read(world.named("wick"), Cell);
      for (const id of world.query(Edible)) {
        const { column, row } = world.read(id, Cell);
        const ahead = (Number(column) - Number(hero.column)) * side;
        if (row !== hero.row || ahead < 1 || ahead > 2) world.despawn(id);
      }
    });
  }, side);
}

test("keys play from the title to a loss, whose score is the best after a reload", async () => {
  const page = await openGame();
  await page.getByRole("heading", { name: "Wick" }).last().waitFor();
  await page.keyboard.press("Enter");
  await advance(page, 1);
  await page.getByRole("status").getByText("The Knot Garden").waitFor();
  const moves = [
    ["ArrowLeft", 93],
    ["KeyW", 60],
  ] as const;
  for (const [key, ticks] of moves) {
    await page.keyboard.press(key);
    await advance(page, ticks);
  }
  await stat(page, "score").toBe("60");

  const overlay = page.locator(".wick .overlay");
  expect(await overlay.isVisible()).toBe(false);
  await page.keyboard.press("KeyO");
  await page.waitForFunction(() => {
    const canvas = document.querySelector<HTMLCanvasElement>(".wick .overlay");
    return canvas
      ?.getContext("2d")
      ?.getImageData(0, 0, canvas.width, canvas.height)
      .data.some(Boolean);
  });
  await page.keyboard.press("KeyO");

  await advance(page, 10_000);
  await page.getByRole("heading", { name: "Snuffed out" }).waitFor();
  await stat(page, "lives").toBe("0");
  const score = await page.textContent(".final");
  await page.getByRole("button", { name: "Play again" }).click();
  await stat(page, "score").toBe("0");

  await page.reload();
  await stat(page, "best").toBe(score);
});

test("Wick lights his own path, and not the one behind a hedge", async () => {
  const page = await openGame();
  const [along, behind] = await page.evaluate(async () => {
    const { engine, renderer, root } = window.game;
    root.remove();
    await renderer.whenReady();
    await new Promise(requestAnimationFrame);
    const Position = engine.world.scene.catalogue.components.get("Position");
    const { x, y } = engine.world.read(engine.world.named("wick"), Position);
    return [renderer.toScreen(x - 3.5, y), renderer.toScreen(x - 2.5, y - 2)];
  });
  const { at } = await pixelsOf(page);
  const [lit, shaded] = [along, behind].map(({ x, y }) => at(x, y)[0]);
  expect(lit).toBeGreaterThan(1.5 * shaded);
  expect(shaded).toBeGreaterThan(15);
});

test("a best that is reached in the middle of a level outlasts Restart and a reload", async () => {
  const page = await openGame({ viewport: { width: 960, height: 600 } });
  await page.keyboard.press("Enter");
  await advance(page, 1);
  await page.keyboard.press("ArrowLeft");
  await advance(page, 93);
  await page.keyboard.press("KeyW");
  await advance(page, 60);
  await stat(page, "score").toBe("60");

  await page.getByRole("button", { name: "Restart" }).click();
  await stat(page, "score").toBe("0");
  await stat(page, "best").toBe("60");
  await page.reload();
  await stat(page, "best").toBe("60");
});

test("keys play through all four levels, each cut down to two sparks, to the win", async () => {
  const page = await openGame();
  const moves = [
    ["ArrowLeft", -1],
    ["KeyD", 1],
    ["KeyA", -1],
    ["ArrowRight", 1],
  ] as const;
  for (const [index, [key, side]] of moves.entries()) {
    await stat(page, "level").toBe(String(index + 1));
    await leaveTwoSparks(page, side);
    await page.keyboard.press(key);
    await advance(page, 200);
  }
  await page.getByRole("heading", { name: "You lasted until dawn" }).waitFor();
  expect(await page.evaluate(() => window.game?.engine.outcome)).toEqual({
    state: "Win",
    level: 4,
    score: 80,
    lives: 3,
  });
  await page.getByRole("button", { name: "Title" }).click();
  await page
    .getByRole("button", { name: "Play", exact: true })
    .and(page.locator(".wick *"))
    .waitFor();
});

test("swipes steer to the lamp oil, and the panel counts down the chase", async () => {
  const page = await openGame({ hasTouch: true });
  const touch = await page.context().newCDPSession(page);
  const send = (
    type: "touchStart" | "touchMove" | "touchEnd",
    ...touchPoints: { x: number; y: number }[]
  ) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  await page.keyboard.press("Space");
  await advance(page, 1);
  const swipes = [
    [-1, 0, 93],
    [0, -1, 60],
    [-1, 0, 30],
    [0, -1, 30],
    [-1, 0, 30],
  ];
  for (const [x, y, ticks] of swipes) {
    await send("touchStart", { x: 200, y: 400 });
    await send("touchMove", { x: 200 + 60 * x, y: 400 + 60 * y });
    await send("touchEnd");
    await advance(page, ticks);
  }
  await stat(page, "chase").toMatch(/^9\.\d s$/);
});
