import { setTimeout as sleep } from "node:timers/promises";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { frames } from "./demos-fixture/open.ts";
import { useBrowser } from "./support.ts";

// Few device pixels, since software GL paints each one in every frame.
export const LAPTOP = { viewport: { width: 900, height: 640 }, deviceScaleFactor: 0.25 };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 0.25,
  hasTouch: true,
};

export const ADA = {
  version: 1,
  name: "Ada",
  team: [
    { species: "Wickling", moves: ["Cinder Jet", "Singe"] },
    { species: "Bobbun", moves: ["Bowl Over"] },
  ],
};

/** Gives a function that opens the battle's page, at its lobby. Its battles have the same luck each time. */
export function useLobby() {
  const open = useBrowser();
  return async (options: BrowserContextOptions = LAPTOP): Promise<Page> => {
    const page = await open("/?demo=battle", options);
    await page.waitForFunction(() => window.game);
    await page.evaluate(fixSeeds);
    return page;
  };
}

/** In the page. A battle draws its seed from this. */
function fixSeeds(): void {
  crypto.getRandomValues = (array) => array.fill(7);
}

type CornerName = "Left" | "Right" | "Your";

export const corner = (page: Page, side: CornerName) =>
  page.getByRole("region", { name: `${side} corner` });
export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const menu = (page: Page) => page.getByRole("region", { name: "Battle menu" });
export const logOf = (page: Page) => page.locator(".log li").allTextContents();
export const logged = (page: Page, line: string) =>
  page.locator(".log").getByText(line).waitFor({ state: "attached" });
export const lineUp = (within: Locator) => within.getByRole("listitem").allTextContents();
export const refusal = (page: Page) => expect.poll(() => page.textContent(".builder .notice"));
export const presentStage = (page: Page) =>
  expect.poll(() => page.getAttribute(".turns [aria-current]", "aria-label"));

export async function offerFile(page: Page, side: CornerName, team: object): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await button(corner(page, side), "Import").click();
  const buffer = Buffer.from(JSON.stringify(team, null, 2));
  await (await chooser).setFiles({ name: "my.team.json", mimeType: "application/json", buffer });
}

export async function importInto(page: Page, side: CornerName, team: typeof ADA): Promise<void> {
  await offerFile(page, side, team);
  const chosen = corner(page, side).locator("option:checked");
  await expect.poll(() => chosen.textContent()).toBe(team.name);
}

/** Skips whatever is being told, and gives the kind of page that the menu shows then. */
export async function skipTelling(page: Page): Promise<string | undefined> {
  const kind = await page.waitForFunction(() => {
    const shown = document.querySelector<HTMLElement>(".fight:not([hidden]) .menu");
    if (shown?.dataset.page !== "telling") return shown?.dataset.page;
    shown.querySelector<HTMLElement>("[aria-keyshortcuts=S]")?.click();
    return undefined;
  });
  return kind.jsonValue();
}

export async function chooseByKey(page: Page, key: string): Promise<void> {
  const choices = await page.waitForSelector(".choices");
  await page.keyboard.press(key);
  await choices.waitForElementState("hidden");
}

/** Both corners are played by people, and the first is about to be handed the screen. */
export async function startForTwo(page: Page, left: typeof ADA, right: typeof ADA): Promise<void> {
  await importInto(page, "Left", left);
  await importInto(page, "Right", right);
  await button(corner(page, "Right"), "Person").click();
  await button(page, "Battle!").click();
  expect(await skipTelling(page)).toBe("handOver");
}

/** For each page, the pause after its last tap. */
const rests = new WeakMap<Page, Promise<void>>();

/** Taps, late enough after the last tap not to be the second of a pair, and waits for a frame. */
export async function tap(target: Locator): Promise<void> {
  const page = target.page();
  await rests.get(page);
  await target.tap();
  rests.set(page, sleep(400));
  await frames(page);
}
