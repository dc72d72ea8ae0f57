import type { Page } from "playwright-core";
import { GAMEPAD_BUTTONS } from "tickloom";
import { expect, test } from "vitest";
import { FIXTURE, frames, SMALL } from "./demos-fixture/open.ts";
import { expectToFit, fingersOn, PHONES } from "./phone-support.ts";
import { advance, useBrowser } from "./support.ts";

const browse = useBrowser();
const browseSource = useBrowser("source");
const PHONE = { viewport: PHONES[0], hasTouch: true, isMobile: true };

async function open(demo: string, options = {}) {
  const page = await browse(`/?demo=${demo}&paused`, {
    viewport: { width: 720, height: 520 },
    ...options,
  });
  await page.waitForFunction(() => window.game);
  return page;
}

/** Runs ticks, and gives what each player who is present holds. */
async function held(page: Page, ticks = 1) {
  await advance(page, ticks);
  await frames(page);
  return page.evaluate(() => {
    const { actions, players } = window.game.engine.input;
    const present = players.filter((player) => player.isPresent);
    return Object.fromEntries(
      present.map((it) => [it.number, actions.filter((action) => it.held(action)).join()]),
    );
  });
}

/** Stands in for gamepads: the button that each holds, or null for an empty socket. */
async function plug(page: Page, ...pressed: (string | null)[]) {
  const pads = pressed.map((name, index) => {
    const buttons = GAMEPAD_BUTTONS.map((it) => ({ value: Number(it === `Gamepad${name}`) }));
    return name === null ? null : { id: `pad ${index}`, axes: [0, 0, 0, 0], buttons };
  });
  await page.evaluate(
    (pads) => Object.assign(navigator, { getGamepads: () => pads }) && null,
    pads,
  );
  await frames(page);
}

async function touch(page: Page, type: string, ...touchPoints: object[]) {
  const session = sessions.get(page) ?? (await page.context().newCDPSession(page));
  sessions.set(page, session);
  await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await frames(page);
}
const sessions = new WeakMap();

const button = (page: Page, name: string | RegExp) =>
  page.locator(".tl-view").getByRole("button", { name });

test("with no view, people join by key and by gamepad, are listed, and can be removed", async () => {
  const page = await open("players&tools=players", { viewport: { width: 1100, height: 600 } });
  const seats = page.locator(".tl-seats");
  expect(await held(page)).toEqual({});
  expect(await seats.innerText()).toContain("to join");
  await page.keyboard.down("KeyD");
  await page.keyboard.down("ArrowUp");
  await plug(page, "South");
  expect(await held(page)).toEqual({ 1: "across", 2: "along", 3: "" });
  expect(await seats.innerText()).toMatch(/P1\s+Left keys.*P2\s+Right keys.*P3\s+Gamepad/s);
  await expect.poll(() => page.getByLabel("along of player 2").innerText()).toBe("1 pressed");

  await plug(page, null);
  await held(page);
  expect(await seats.innerText()).toContain("Plug the gamepad back in");
  await plug(page, "South");
  await button(page, "Remove player 1").click();
  expect(await held(page)).toEqual({ 2: "along", 3: "dash" });

  await page.evaluate(() => window.game.timeline.seek(2));
  await expect.poll(() => page.getByLabel("across of player 1").innerText()).toBe("1 pressed");
});

test("controls are chosen by key and by gamepad, and outlast a reload", async () => {
  const page = await open("players");
  await button(page, "Controls").click();
  await button(page, /^Dash/).click();
  await page.keyboard.press("KeyP");
  await expect.poll(() => button(page, /^Dash/).innerText()).toMatch(/Dash\s+P$/);
  await page.getByLabel("Device").selectOption("left keys");
  await button(page, /^Dash/).click();
  await page.keyboard.press("Enter");
  await page.getByText("Enter is in use among the right keys.").waitFor();

  await page.getByLabel("Device").selectOption("gamepad 2");
  await button(page, /^Dash/).focus();
  for (const name of ["South", "", "East", ""]) await plug(page, name);
  await expect.poll(() => button(page, /^Dash/).innerText()).toMatch(/Dash\s+Button B$/);
  for (const name of ["East", ""]) await plug(page, name);
  expect(await page.locator(".tl-controls").isHidden()).toBe(true);
  expect(await held(page), "no press in the panel has joined").toEqual({});

  await page.reload();
  await page.waitForFunction(() => window.game);
  await page.keyboard.press("KeyA");
  await plug(page, "Start");
  await held(page, 2);
  await page.keyboard.down("Space");
  await plug(page, "South");
  expect(await held(page)).toEqual({ 1: "", 2: "" });
  await page.keyboard.down("KeyP");
  await plug(page, "East");
  expect(await held(page)).toEqual({ 1: "dash", 2: "dash" });
  expect(
    await page.evaluate(() => window.game.engine.paused),
    "P is no longer the workbench's",
  ).toBe(true);
});

test("a second finger is a second player, and each later touch goes to the nearer", async () => {
  const page = await open("players", PHONE);
  const [left, right] = [
    { id: 0, x: 60, y: 200 },
    { id: 1, x: 310, y: 200 },
  ];
  await touch(page, "touchStart", left);
  await touch(page, "touchStart", left, right);
  expect(await held(page)).toEqual({ 1: "drag", 2: "drag" });
  const sides = () =>
    page.evaluate(() => [1, 2].map((n) => Math.sign(window.game.engine.input.player(n).pointer.x)));
  expect(await sides()).toEqual([-1, 1]);
  await touch(page, "touchEnd");
  await touch(page, "touchStart", { id: 0, x: 250, y: 150 });
  expect(await held(page, 2)).toEqual({ 1: "", 2: "drag" });
  await expectToFit(page, "the join bar");
});

test("one player's fingers all count, and only a scene that needs it fetches the code", async () => {
  const page = await browseSource(FIXTURE, { ...SMALL, hasTouch: true });
  const fetched = [];
  page.on("request", (request) => request.url().includes("/io/players/") && fetched.push(request));
  await page.evaluate(() => window.mount());
  expect(fetched).toEqual([]);
  await page.evaluate(() => {
    const { game } = window;
    return game.open(game.scene.with({ input: { touch: ["Finger1"] } }));
  });
  await page.locator(".tl-join").waitFor({ state: "attached" });
  const fingers = async () => {
    await advance(page, 1);
    return page.evaluate(() =>
      window.game.engine.input.fingers.map((it) => [it.number, Math.round(it.x), it.pressed]),
    );
  };
  const [first, second, third] = [120, 220, 320].map((x, id) => ({ id, x, y: 150 }));
  await touch(page, "touchStart", first, second);
  expect(await fingers()).toEqual([
    [1, -10, true],
    [2, 0, true],
  ]);
  await touch(page, "touchEnd", first);
  await touch(page, "touchMove", { ...second, x: 270 });
  expect(await fingers()).toEqual([[2, 5, false]]);
  await touch(page, "touchStart", { ...second, x: 270 }, third);
  await touch(page, "touchEnd", third);
  expect(await fingers(), "a tap between two ticks").toEqual([
    [1, 10, true],
    [2, 5, false],
  ]);
});

test("football: two share a keyboard, pick sides, and see who is who", async () => {
  const page = await open("football-friendly");
  for (const key of ["KeyD", "ArrowLeft"]) {
    await page.keyboard.press(key);
    await held(page, 2);
  }
  expect(await page.locator(".side.east").innerText()).toMatch(/P1\s+F\s+when ready/);
  for (const key of ["KeyF", "KeyJ"]) await page.keyboard.press(key);
  await held(page, 110);
  expect(await page.locator(".people.west").innerText()).toMatch(/^P2\s+J\s+pass\s+K\s+shoot$/);
  await plug(page, "South");
  await held(page);
  expect(await page.locator(".people.west").innerText()).toContain("P3");
});

test("football: two play across one phone", async () => {
  const page = await open("football-friendly", PHONE);
  await held(page);
  await expectToFit(page, "the lobby");
  await button(page, "Two on this screen").tap();
  await button(page, /^Pass$/)
    .nth(1)
    .waitFor();
  const fingers = await fingersOn(page);
  const passes = await button(page, /^Pass$/).all();
  for (const pass of passes) await fingers.hold(pass);
  expect(await held(page)).toEqual({ 1: "", 2: "" });
  await fingers.lift();
  await expectToFit(page, "the lobby for two");
  await fingers.hold(passes[1]);
  expect(await held(page)).toEqual({ 1: "", 2: "pass" });
  await fingers.hold(passes[0]);
  await held(page, 110);
  expect(await page.locator(".lobby").isHidden()).toBe(true);
  await expectToFit(page, "the match");
});
