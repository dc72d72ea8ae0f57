import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { frames } from "./demos-fixture/open.ts";
import { buttonOf, goToDemo, readWorld } from "./game-support.ts";
import { fingersOn } from "./phone-support.ts";
import { step, tickOf, useBrowser } from "./support.ts";

const browse = useBrowser();

async function open(demo: string, hasTouch = false) {
  const page = await browse(`/?demo=${demo}&paused`, {
    viewport: { width: 660, height: 450 },
    hasTouch,
  });
  await page.waitForFunction(() => window.game);
  return page;
}

const workbenchButton = (page: Page, name: string) =>
  page.locator("body > :is(header, footer)").getByRole("button", { name, exact: true });

test("whatever is held as a rewind ends takes over, and with nothing held the record plays", async () => {
  const page = await open("platformer", true);
  const { keyboard } = page;
  const fingers = await fingersOn(page);

  /** Runs right, rewinds to the start, and gives the way that the hero then goes. */
  async function wayAfterRewind(before: () => unknown, during: () => unknown) {
    await page.evaluate(() => window.game.restart());
    await keyboard.down("ArrowRight");
    await step(page, 20);
    await keyboard.up("ArrowRight");
    await before();
    await step(page, 1);
    await keyboard.down("KeyR");
    await during();
    await frames(page);
    await page.waitForFunction(() => window.game.engine.tick === 0);
    await keyboard.up("KeyR");
    await step(page, 5);
    const way = Math.sign((await readWorld(page, "Velocity", "Hero")).x);
    return { way, end: await page.evaluate(() => window.game.timeline.end) };
  }
  const nothing = () => {};
  const holdLeft = () => keyboard.down("ArrowLeft");
  const live = { way: -1, end: 5 };

  expect(await wayAfterRewind(nothing, holdLeft), "pressed in the rewind").toEqual(live);
  await keyboard.up("ArrowLeft");
  expect(await wayAfterRewind(holdLeft, nothing), "pressed before it").toEqual(live);
  await keyboard.up("ArrowLeft");
  expect(await wayAfterRewind(nothing, () => fingers.pushStick(-40, 0)), "the stick").toEqual(live);
  await fingers.lift();
  const holdUnbound = () => keyboard.down("KeyQ");
  const tapLeft = () => keyboard.press("ArrowLeft");
  expect(await wayAfterRewind(holdUnbound, tapLeft)).toEqual({ way: 1, end: 21 });
});

test("after a click on Reset, Enter skips a replay; after Tab, it presses the button", async () => {
  const page = await open("football");
  await buttonOf(page, "Reset").click();
  const liveTick = await page.evaluate(() => {
    const { engine } = window.game;
    const Match = engine.world.scene.catalogue.components.get("Match");
    while (!engine.world.read(engine.world.only(Match), Match).goals.some(Boolean)) engine.step(40);
    return engine.tick + 50;
  });
  await step(page, 50);
  await page.getByText(/^Replay ·/).waitFor();
  await page.keyboard.press("Enter");
  expect(await tickOf(page)).toBe(liveTick);
  await page.keyboard.press("Space");
  expect(await tickOf(page), "a key that the game has no use for").toBe(liveTick);

  for (const key of ["Shift+Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await tickOf(page)).toBe(0);
});

test("the workbench's clicked buttons leave Space to the game, and work by keyboard", async () => {
  const page = await open("maze");
  await workbenchButton(page, "Restart").click();
  await page.evaluate(() => window.game.engine.stop({ state: "GameOver", score: 10 }));
  await page.getByText("Snuffed out").waitFor();
  await page.keyboard.press("Space");
  await expect.poll(async () => (await readWorld(page, "Level")).showsTitle).toBe(false);

  await goToDemo(page, "platformer");
  await step(page, 30);
  const isJumping = async () => (await readWorld(page, "Hero")).isJumping;
  // A dialog that closes hands the focus back to the button that opened it.
  await workbenchButton(page, "Gallery").click();
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await page.keyboard.press("Space");
  await step(page, 1);
  expect([await isJumping(), await page.getByRole("dialog").isVisible()]).toEqual([true, false]);

  await step(page, 90);
  await workbenchButton(page, "Step back").click();
  const tick = await tickOf(page);
  for (const key of ["Tab", "Tab", "Space"]) await page.keyboard.press(key);
  expect([await tickOf(page), await isJumping()]).toEqual([tick + 1, false]);
});
