import { expect, test } from "vitest";
import { FIXTURE, frames, mounted, SMALL } from "./demos-fixture/open.ts";
import { useBrowser } from "./support.ts";

const open = useBrowser("source");
const start = (options = {}) => mounted(open(FIXTURE, { ...SMALL, ...options }));

test("a tap between two ticks is exactly one press", async () => {
  const { page, step } = await start();
  await page.keyboard.press("Space");
  expect(await step()).toMatchObject({ jumps: 1, jumping: true });
  expect(await step()).toMatchObject({ jumps: 1, jumping: false });

  await page.keyboard.down("Space");
  await page.keyboard.down("Space");
  expect(await step(5), "a key that repeats").toMatchObject({ jumps: 2, jumping: true });

  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyA", key: "q" });
  expect(await step(), "a key on another layout").toMatchObject({ move: -1 });
});

test("leaving the window or hiding it releases every key, in the replay too", async () => {
  const { page, step } = await start();
  await page.keyboard.down("KeyD");
  expect(await step(2)).toMatchObject({ move: 1 });
  // A headless browser never takes the focus from a page, so the test sends the event.
  await page.evaluate(() => window.dispatchEvent(new Event("blur")));
  expect(await step(2)).toMatchObject({ move: 0 });

  await page.evaluate(() => window.game.timeline.seek(0));
  expect(await step(2)).toMatchObject({ move: 1 });
  expect(await step(1)).toMatchObject({ move: 0 });

  await page.keyboard.down("KeyA");
  expect(await step()).toMatchObject({ move: -1 });
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  expect(await step()).toMatchObject({ move: 0 });
});

test("the page keeps its shortcuts, its fields and the keys that the scene does not bind", async () => {
  const { page, step } = await start();
  await page.evaluate(() => {
    window.prevented = [];
    addEventListener("keydown", (event) => event.defaultPrevented && prevented.push(event.code));
  });
  for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await step(2);
  await page.keyboard.down("Control");
  await page.keyboard.down("KeyA");
  expect(await step()).toMatchObject({ move: 0 });
  await page.keyboard.up("KeyA");
  await page.keyboard.up("Control");

  await page.keyboard.down("KeyD");
  await step();
  await page.click("#field");
  await page.keyboard.up("KeyD");
  await page.keyboard.type("a d");
  expect(await step()).toMatchObject({ jumps: 0, move: 0 });
  expect(await page.inputValue("#field")).toBe("a d");
  expect(await page.evaluate(() => prevented)).toEqual(["ArrowRight", "KeyD"]);
});

test("Space works a button reached by keyboard, and the game after a click on one", async () => {
  const { page, step } = await start();
  const menu = page.getByRole("button", { name: "Menu" });
  await menu.evaluate((button) => {
    window.clicks = 0;
    button.onclick = () => window.clicks++;
  });
  await menu.click();
  await page.keyboard.press("Space");
  expect([(await step(2)).jumps, await page.evaluate(() => clicks)]).toEqual([1, 1]);

  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Space");
  expect([(await step(2)).jumps, await page.evaluate(() => clicks)]).toEqual([1, 2]);
});

test("the mouse is in world coordinates, and a click lands where it was made", async () => {
  const { page, step } = await start({ deviceScaleFactor: 1.5 });
  await page.mouse.click(320, 70);
  await page.mouse.move(120, 170);
  expect(await step()).toMatchObject({ clicks: 1, x: 10, y: 5 });
  expect(await step()).toMatchObject({ clicking: false, x: -10, y: -5 });

  await page.mouse.down();
  await page.mouse.move(430, 120);
  expect(await step(2), "dragged off the canvas").toMatchObject({ clicking: true, x: 21 });
  await page.mouse.up();
  expect(await step()).toMatchObject({ clicking: false });
});

test("a finger taps and swipes, while another holds a button on the screen", async () => {
  const { page, step } = await start({ hasTouch: true });
  await page.touchscreen.tap(270, 120);
  expect(await step(2)).toMatchObject({ clicks: 1, x: 5, y: 0, rightSwipes: 0 });

  const session = await page.context().newCDPSession(page);
  async function touch(type: string, ...touchPoints: object[]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await frames(page);
  }
  const thumb = { id: 1, x: 55, y: 50 };
  await touch("touchStart", thumb);
  await touch("touchStart", thumb, { id: 2, x: 150, y: 180 });
  for (const [x, y] of [
    [190, 182],
    [240, 180],
    [242, 130],
  ]) {
    await touch("touchMove", thumb, { id: 2, x, y });
  }
  expect(await step(4)).toMatchObject({
    jumping: true,
    clicking: true,
    rightSwipes: 1,
    upSwipes: 1,
  });
  await touch("touchEnd");
  expect(await step()).toMatchObject({ jumps: 1, jumping: false, clicking: false });
});

test("a gamepad plays, but not while the window is out of focus", async () => {
  const { page, step } = await start();
  await page.evaluate(() => {
    navigator.getGamepads = () => [{ axes: [], buttons: [{ value: 1 }] }];
  });
  expect(await step()).toMatchObject({ jumping: true });
  await page.evaluate(() => window.dispatchEvent(new Event("blur")));
  expect(await step(2)).toMatchObject({ jumping: false });
});
