import type { Page } from "playwright-core";
import { GAMEPAD_BUTTONS } from "tickloom";
import { expect, test } from "vitest";
import { frames } from "./demos-fixture/open.ts";
import { buttonOf, goToDemo, readWorld, writeWorld } from "./game-support.ts";
import { advance, useBrowser } from "./support.ts";

const open = useBrowser();
const PHONE = { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true };

async function openDemo(name: string, options = {}) {
  const page = await open(`/?demo=${name}&paused`, {
    viewport: { width: 640, height: 480 },
    ...options,
  });
  await page.waitForFunction(() => window.game);
  await frames(page);
  return page;
}

/** A gamepad that holds these buttons. A stick's y points down. */
function padWith(names: string[], axes = [0, 0]) {
  const buttons = GAMEPAD_BUTTONS.map((control) => {
    const pressed = names.some((name) => control === `Gamepad${name}`);
    return { pressed, value: Number(pressed) };
  });
  return { buttons, axes };
}

/** Stands in for a gamepad, which is in each of these states for one frame, and stays in the last. */
function showPads(page: Page, pads: ReturnType<typeof padWith>[]) {
  return page.evaluate(async (pads) => {
    for (const pad of [...pads, pads.at(-1)]) {
      navigator.getGamepads = () => [null, pad];
      await new Promise(requestAnimationFrame);
    }
  }, pads);
}

const hold = (page: Page, names: string[], axes?: number[]) =>
  showPads(page, [padWith(names, axes)]);

/** Each button is down for one frame. Over two slow ones, a direction would repeat. */
async function pad(page: Page, ...names: string[]) {
  for (const name of names) await showPads(page, [padWith([name]), padWith([])]);
}

async function keys(page: Page, ...names: string[]) {
  for (const name of names) await page.keyboard.press(name);
  await frames(page);
}

const focused = (page: Page) =>
  page.evaluate(() => {
    const item = document.activeElement as HTMLInputElement;
    return item.ariaLabel || item.textContent || item.type;
  });

/** The names of the example's actions and axes that the game hears in the next tick. */
const heard = (page: Page) =>
  page.evaluate(() => {
    const { engine } = window.game;
    engine.step();
    return ["across", "up", "blink"].filter((action) => engine.input.held(action));
  });

test("keys move by place, work a slider, go back, and never reach the game", async () => {
  const page = await openDemo("menus");
  expect(await focused(page)).toBe("Play");
  await keys(page, "ArrowUp", "ArrowUp", "Enter");
  await page.getByRole("group", { name: "Options" }).waitFor();
  await keys(page, "ArrowRight", "ArrowDown");
  expect(await focused(page)).toBe("Sky");
  await keys(page, "Space");
  expect(await heard(page)).toEqual([]);
  await keys(page, "ArrowDown", "ArrowRight", "ArrowRight");
  expect(await heard(page)).toEqual([]);
  const lamp = await page.evaluate(() => {
    const { world } = window.game.engine;
    return world.read(world.named("lamp"), world.scene.catalogue.components.get("Circle"));
  });
  expect(lamp).toMatchObject({ colour: "#4dc9ff", radius: 70 });

  // The key that closes a menu stays down, and repeats.
  await keys(page, "Escape");
  await page.keyboard.down("Enter");
  await frames(page);
  await page.keyboard.down("Enter");
  expect([await focused(page), await heard(page)]).toEqual(["Game", []]);
  await page.keyboard.up("Enter");
  await page.keyboard.down("Enter");
  expect(await heard(page)).toEqual(["blink"]);

  // Held from the game, it presses nothing in the menu that opens.
  await keys(page, "Escape");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  expect(await focused(page)).toBe("Play");
  await keys(page, "Tab", "Tab", "Tab");
  expect(await page.evaluate(() => window.game.root.contains(document.activeElement))).toBe(false);
  const outside = await focused(page);
  await keys(page, "ArrowDown");
  expect(await focused(page)).toBe(outside);
});

test("a gamepad shows its focus, repeats, and keeps its presses from the game", async () => {
  const page = await openDemo("menus");
  await buttonOf(page, "Options").click();
  await frames(page);
  await pad(page, "Right");
  expect(await buttonOf(page, "Rose").evaluate((it) => getComputedStyle(it).outlineWidth)).toBe(
    "3px",
  );
  await hold(page, [], [0.1, 1]);
  await expect.poll(() => focused(page)).toBe("Back");
  expect(await heard(page)).toEqual([]);
  await pad(page, "East");
  expect(await focused(page)).toBe("Play");

  await hold(page, ["South"]);
  await frames(page);
  expect([await focused(page), await heard(page)]).toEqual(["Game", []]);
  await hold(page, []);
  expect(await heard(page)).toEqual([]);
  await hold(page, ["South"], [1, 0]);
  expect(await heard(page)).toEqual(["across", "blink"]);
  await hold(page, ["South"], [0, 1]);
  await hold(page, ["South", "Select"], [0, 1]);
  await frames(page);
  expect([await focused(page), await heard(page)]).toEqual(["Play", []]);
});

test("a menu that opens leaves the focus in a field of the page", async () => {
  const page = await openDemo("menus", PHONE);
  await buttonOf(page, "Play").tap();
  await buttonOf(page, "Play").waitFor({ state: "hidden" });
  await page.evaluate(() => {
    const field = document.body.appendChild(
      Object.assign(document.createElement("input"), { ariaLabel: "Search" }),
    );
    field.focus();
  });
  await pad(page, "Select");
  await keys(page, "KeyS", "Space", "ArrowDown");
  expect(await buttonOf(page, "Play").isVisible()).toBe(true);
  expect([await focused(page), await page.getByLabel("Search").inputValue()]).toEqual([
    "Search",
    "s ",
  ]);
});

test("a gamepad alone gets through each game's menus", async () => {
  const page = await openDemo("survivor", PHONE);
  await pad(page, "South");
  await advance(page, 2);
  await writeWorld(page, "Hero", { level: 1, experience: 6 });
  await advance(page, 2);
  await frames(page);
  const { cards } = await readWorld(page, "Offer");
  const ranks = () =>
    page.evaluate((ids) => {
      const { world } = window.game.engine;
      return ids.map((id) => world.read(id, world.scene.catalogue.components.get("Upgrade")).rank);
    }, cards);
  const [first, second, third] = await ranks();
  await pad(page, "Down", "South");
  await advance(page, 2);
  expect(await ranks()).toEqual([first, second + 1, third]);

  await goToDemo(page, "maze");
  await frames(page);
  // The title is no menu, so it is a tick that reads the button.
  await hold(page, ["South"]);
  await advance(page, 1);
  expect((await readWorld(page, "Level")).showsTitle).toBe(false);

  await goToDemo(page, "football-play");
  await frames(page);
  await pad(page, "South", "Select");
  expect(await focused(page)).toBe("Pause");
  await pad(page, "South", "East");
  expect([await focused(page), await page.evaluate(() => window.game.engine.paused)]).toEqual([
    "Game",
    true,
  ]);

  await goToDemo(page, "battle");
  await frames(page);
  expect(await focused(page)).toBe("Battle!");
  await pad(page, "South");
  await page.locator(".fight").waitFor();
  await expect
    .poll(async () => {
      if ((await focused(page)) === "Skip") await pad(page, "South");
      return page.locator(".tile.move:focus").count();
    })
    .toBe(1);
  await pad(page, "Down", "South");
  await page.locator(".menu[data-page=telling]").waitFor();
});
