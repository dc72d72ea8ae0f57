import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  ADA,
  button,
  chooseByKey,
  importInto,
  logOf,
  menu,
  presentStage,
  skipTelling,
  startForTwo,
  useLobby,
} from "./battle-support.ts";
import { frames } from "./demos-fixture/open.ts";
import { tickOf } from "./support.ts";

const openLobby = useLobby();

/** Nobody gets hurt, so the battle lasts. */
const HARMLESS = {
  ...ADA,
  team: [{ species: "Brolliwog", moves: ["Downpour", "Catch Breath", "Brace", "Spring Tide"] }],
};

async function middleOf(target: Locator) {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** As a hand does it, with frames between the two clicks. */
async function doubleClick(page: Page, target: Locator): Promise<void> {
  const { x, y } = await middleOf(target);
  await page.mouse.move(x, y);
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await frames(page, 4);
  }
}

test("a double click or tap does not press the button that its first half brought up", async () => {
  const viewport = { width: 900, height: 600 };
  const page = await openLobby({ viewport, deviceScaleFactor: 0.25, hasTouch: true });
  await startForTwo(page, HARMLESS, HARMLESS);
  await doubleClick(page, button(page, "Show my choices"));
  expect(await menu(page).getByRole("heading").textContent()).toMatch(/^Left Ada, what will/);
  await doubleClick(page, button(page, "Back to teams"));
  expect(await button(page, "Really leave").count()).toBe(1);

  await chooseByKey(page, "1");
  const touch = await page.context().newCDPSession(page);
  const touchPoints = [await middleOf(button(page, "Show my choices"))];
  // Each touch carries its time, so that a slow machine does not part the pair.
  const start = Date.now() / 1000;
  for (const timestamp of [start, start + 0.2]) {
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    await frames(page, 4);
  }
  expect(await menu(page).getByRole("heading").textContent()).toMatch(/^Right Ada, what will/);
  expect((await logOf(page)).slice(0, 2).sort()).toEqual([
    "Left Ada sends out Brolliwog!",
    "Right Ada sends out Brolliwog!",
  ]);
});

test("after a jump into the past, play waits at the next choice", async () => {
  const page = await openLobby();
  await importInto(page, "Left", HARMLESS);
  await importInto(page, "Right", {
    ...ADA,
    team: [{ species: "Kettleback", moves: ["Downpour"] }],
  });
  await button(page, "Battle!").click();
  await page.locator(".fight").waitFor();
  // Each choice is made in the first tick that offers it, which leaves no slack on record.
  for (let turn = 1; turn <= 3; turn++) {
    await page.evaluate(() => {
      const { engine } = window.game;
      const Battle = engine.world.scene.catalogue.components.get("Battle");
      const battle = engine.get(engine.find(Battle)[0], Battle);
      engine.paused = true;
      while (!document.querySelector(".choices")) engine.step(Math.max(1, battle.hold));
    });
    await chooseByKey(page, "1");
  }
  await skipTelling(page);

  async function waitsAt(stage: string): Promise<void> {
    await page.locator(".choices").waitFor();
    const tick = await tickOf(page);
    await frames(page, 10);
    expect(await tickOf(page)).toBe(tick);
    await presentStage(page).toBe(stage);
  }
  async function jumpAndPress(stage: string, key: string): Promise<void> {
    await button(page, stage).click();
    await button(menu(page), "Skip").waitFor();
    await page.keyboard.press(key);
  }
  await button(page, "Turn 1: Choose").click();
  await presentStage(page).toBe("Turn 1: Choose");
  await waitsAt("Turn 1: Choose");
  await jumpAndPress("Turn 2: Order", "s");
  await waitsAt("Turn 3: Choose");
  await jumpAndPress("Turn 1: End", "p");
  await waitsAt("Turn 2: Choose");

  // Asked to play on from there, it shows the old choices, and no menu until the present.
  await page.keyboard.press("p");
  await page.locator(".choices").waitFor({ state: "detached" });
  await skipTelling(page);
  await presentStage(page).toBe("Turn 4: Choose");

  await jumpAndPress("Turn 2: Order", "s");
  await waitsAt("Turn 3: Choose");
  await chooseByKey(page, "3");
  await skipTelling(page);
  expect(await logOf(page)).toContain("Brolliwog uses Brace!");
});
