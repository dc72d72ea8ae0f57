import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { advance, pixelsOf, useBrowser } from "./support.ts";

const open = useBrowser();
const viewport = { width: 420, height: 480 };

/** A resource, or an entity's component, by the names that the scene uses. */
function read(page: Page, name: string, entity?: string) {
  return page.evaluate(
    ({ name, entity }) => {
      const world = window.game?.engine.world;
      const resource = world?.scene.catalogue.resources.get(name);
      const component = world?.scene.catalogue.components.get(name);
      if (resource) return world?.read(resource);
      return component && world?.read(world.named(entity ?? ""), component);
    },
    { name, entity },
  ) as Promise<Record<string, number | string>>;
}

function textsOn(page: Page) {
  return page.evaluate(() => {
    const world = window.game?.engine.world;
    const Text = world?.scene.catalogue.components.get("Text");
    if (!world || !Text) return [];
    return Array.from(world.query(Text), (id) => String(world.get(id, Text).value));
  });
}

/** Play is paused and stepped, so that the game has the same luck at any frame rate. */
test("keys play a game from title to game over, and its score is the best after a reload", async () => {
  const page = await open("/?demo=pingpong&paused", { viewport });
  await page.waitForFunction(() => window.game);
  await advance(page, 2);
  expect(await textsOn(page)).toContain("PING-PONG");
  await page.keyboard.press("Space");
  await advance(page, 2);
  expect(await read(page, "Match")).toMatchObject({ phase: "playing", lives: 3 });

  let match = await read(page, "Match");
  for (let turn = 0; match.phase !== "over"; turn++) {
    const [key, wall] = turn % 2 ? ["ArrowRight", 1] : ["KeyA", -1];
    await page.keyboard.down(key);
    await advance(page, 60);
    expect(wall * Number((await read(page, "Position", "racket")).x)).toBeGreaterThan(20);
    await page.keyboard.up(key);
    match = await read(page, "Match");
  }
  expect(match.score).toBeGreaterThan(0);
  // The sign is enabled in the tick after the last miss.
  await advance(page, 1);
  expect(await textsOn(page)).toContain("GAME OVER");

  await page.reload();
  await page.waitForFunction(() => window.game);
  await advance(page, 2);
  expect(await textsOn(page)).toEqual(expect.arrayContaining(["PING-PONG", `${match.score}`]));
  expect(await read(page, "Match")).toMatchObject({ phase: "title", score: 0 });
});

test("a touch starts the game and drags the racket, which is drawn under the finger", async () => {
  const page = await open("/?demo=pingpong", { viewport, hasTouch: true });
  await page.waitForFunction(() => window.game);
  const box = await page.locator("canvas").boundingBox();
  if (!box) throw new Error("The canvas is not on the page.");
  const finger = { x: box.x + 0.32 * box.width, y: box.y + box.height / 2 };
  const touch = await page.context().newCDPSession(page);
  const start = { ...finger, x: box.x + box.width / 2 };
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
  await expect.poll(() => read(page, "Match")).toMatchObject({ phase: "playing" });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [finger] });

  const racketMiddle = async () => {
    const { at } = await pixelsOf(page);
    const unit = Math.min(box.width / 108, box.height / 122);
    const y = box.y + box.height / 2 + (53 - 7.2) * unit;
    const xs = [...Array(viewport.width).keys()].filter((x) => `${at(x, y)}` === "77,227,255");
    return Math.abs((xs[0] + xs[xs.length - 1]) / 2 - finger.x);
  };
  await expect.poll(racketMiddle).toBeLessThan(3);
});

test("the learned player scores, its run rewinds, and a person can take over", async () => {
  const page = await open("/?demo=pingpong-learned&paused", { viewport });
  await page.waitForFunction(() => window.game);
  const state = () => Promise.all([read(page, "Match"), read(page, "Position", "racket")]);
  await advance(page, 700);
  const played = await state();
  expect(played[0].score).toBeGreaterThan(0);

  await page.evaluate(() => window.game.timeline.seek(301));
  await advance(page, 200);
  expect(await page.evaluate(() => window.game.timeline.end)).toBe(700);
  await advance(page, 199);
  expect(await state()).toEqual(played);

  await page.getByRole("button", { name: "Take over" }).click();
  await page.keyboard.down("KeyA");
  await advance(page, 70);
  await page.keyboard.up("KeyA");
  await advance(page, 60);
  expect((await read(page, "Position", "racket")).x).toBe(-50);
  await page.keyboard.press("KeyT");
  await page.getByRole("button", { name: "Take over" }).waitFor();
  await advance(page, 120);
  expect((await read(page, "Position", "racket")).x).toBeGreaterThan(-50);
});
