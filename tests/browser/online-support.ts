import type { Page } from "playwright-core";

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).click();

export const untilStatus = (page: Page, status: string) =>
  page.waitForFunction((status) => window.game?.lobby?.session?.status === status, status);

/** Gives the invite link. With `relay` in the page's address, nothing leaves loopback. */
export async function openRoom(page: Page, name = ""): Promise<string> {
  await press(page, "Play online");
  await page.getByLabel("Your name").fill(name);
  await press(page, "Open a room");
  return page.getByLabel("Invite link").inputValue();
}

export async function acceptInvitation(page: Page, link: string, name = "", choice = "Join") {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await press(page, choice);
}

/** Holds a key for this many ticks of the match. */
export async function hold(page: Page, key: string, ticks: number): Promise<void> {
  await page.keyboard.down(key);
  const until = ticks + (await page.evaluate(() => window.game.engine.tick));
  await page.waitForFunction((until) => window.game.engine.tick >= until, until);
  await page.keyboard.up(key);
}
