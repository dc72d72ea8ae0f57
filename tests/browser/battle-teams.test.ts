import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  ADA,
  button,
  corner,
  importInto,
  lineUp,
  offerFile,
  refusal,
  useLobby,
} from "./battle-support.ts";

const openLobby = useLobby();

const edit = (page: Page) => button(corner(page, "Left"), "Edit").click();
const nameField = (page: Page) => page.getByLabel("Trainer’s name");
const members = (page: Page) =>
  expect.poll(() => page.locator(".slots .tile > span").allTextContents());
const ownTeams = (page: Page) =>
  corner(page, "Left").locator("[label='Your teams'] option").allTextContents();

async function rename(page: Page, name: string): Promise<void> {
  await nameField(page).click({ clickCount: 3 });
  await page.keyboard.type(name);
}

test("a team that is edited in two tabs gets the changes of both", async () => {
  const first = await openLobby();
  await importInto(first, "Left", ADA);
  await edit(first);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await edit(second);

  await button(second, "Add Cairnox").click();
  await rename(second, "Bo");
  await expect.poll(() => nameField(first).inputValue()).toBe("Bo");
  await button(first, "Add Jabtus").click();
  const all = ["Wickling", "Bobbun", "Cairnox", "Jabtus"];
  await members(second).toEqual(all);
  await button(first, "Undo").click();
  await members(second).toEqual(all.slice(0, 3));

  await button(second, "Delete").click();
  await button(second, "Really delete").click();
  await refusal(first).toContain("This team was deleted in another tab.");
  await button(first, "Add Jabtus").click();
  await expect.poll(() => ownTeams(second)).toEqual(["Bo"]);
  expect((await lineUp(corner(second, "Left"))).slice(0, 4)).toEqual(all);
});

const REFUSALS = {
  full() {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {}
    }
    window.mend = () => localStorage.removeItem("filler");
  },
  blocked() {
    const allowed = Object.getOwnPropertyDescriptor(window, "localStorage");
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get, configurable: true });
    window.mend = () => Object.defineProperty(window, "localStorage", allowed);
  },
};

test.each(Object.entries(REFUSALS))(
  "while storage is %s a warning stays, and leaving asks first",
  async (_, refuse) => {
    const page = await openLobby();
    await page.evaluate(refuse);
    await button(corner(page, "Left"), "New team").click();
    await rename(page, "Ada");
    await button(page, "Random team").click();
    await button(page, "Done").click();
    await button(corner(page, "Right"), "Random").click();
    const warning = page.getByRole("alert").getByText("“Ada” is not saved");
    expect(await warning.isVisible()).toBe(true);

    const asking = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    await (await asking).dismiss();

    await page.evaluate(() => window.mend());
    await importInto(page, "Right", { ...ADA, name: "Bo" });
    expect(await warning.count()).toBe(0);
    await page.reload();
    await corner(page, "Left").waitFor();
    expect(await ownTeams(page)).toEqual(["Ada", "Bo"]);
  },
);

test("Delete stops at its question for a double click or a held Enter, and can be undone", async () => {
  const page = await openLobby({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.25 });
  await importInto(page, "Left", ADA);
  await edit(page);
  await button(page, "Delete").dblclick();
  expect(await button(page, "Really delete").count()).toBe(1);
  await nameField(page).click();

  await button(page, "Export").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.down("Enter");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  expect(await button(page, "Really delete").count()).toBe(1);
  await button(page, "Really delete").click();
  expect(await ownTeams(page)).toEqual([]);

  await button(corner(page, "Right"), "Random").click();
  await button(page, "Bring it back").click();
  expect(await lineUp(corner(page, "Left"))).toContain("Bobbun");
  await page.reload();
  await edit(page);
  await members(page).toEqual(["Wickling", "Bobbun"]);

  // A button that stays itself takes both clicks.
  await button(page, "Add Jabtus").dblclick();
  await members(page).toEqual(["Wickling", "Bobbun", "Jabtus", "Jabtus"]);
});

test("an unfinished team that was exported can be imported, and says what it lacks", async () => {
  const page = await openLobby();
  await button(corner(page, "Left"), "New team").click();
  expect(await button(page, "Export").isDisabled()).toBe(true);
  await button(page, "Add Wickling").click();
  const known = page.locator(".learnable [aria-pressed=true]");
  while ((await known.count()) > 0) await known.first().click();
  const downloading = page.waitForEvent("download");
  await button(page, "Export").click();
  const file = JSON.parse(readFileSync(await (await downloading).path(), "utf8"));
  await button(page, "Done").click();

  await offerFile(page, "Right", file);
  await refusal(page).toMatch(/is imported.*needs a name.*Wickling needs 1 to 4 moves/);
  expect(await lineUp(corner(page, "Right"))).toContain("Wickling");
});

test("no empty team and no unchanged copy is kept", async () => {
  const page = await openLobby();
  await edit(page);
  await button(page, "Done").click();
  await edit(page);
  await button(page, "Remove").click();
  await button(page, "Undo").click();
  await button(page, "Done").click();
  await importInto(page, "Left", ADA);
  await importInto(page, "Right", ADA);
  await button(corner(page, "Left"), "New team").click();
  await button(page, "Done").click();
  expect(await corner(page, "Left").locator("option:checked").textContent()).toBe("Ada");

  await button(corner(page, "Left"), "New team").click();
  await page.reload();
  await corner(page, "Left").waitFor();
  expect(await ownTeams(page)).toEqual(["Ada"]);
  expect(await page.evaluate(() => localStorage.length)).toBe(1);
});

test("the coverage chart's zeros have a contrast of at least 4.5 to 1", async () => {
  const page = await openLobby();
  await button(corner(page, "Left"), "New team").click();
  const { ink, opacity, paper } = await page.$eval(".coverage .nil", (zero) => {
    const { color, opacity } = getComputedStyle(zero);
    const { backgroundColor } = getComputedStyle(zero.closest(".coverage"));
    const [ink, paper] = [color, backgroundColor].map((it) => it.match(/\d+/g).map(Number));
    return { ink, opacity: Number(opacity), paper };
  });
  const linear = (level: number) => ((level / 255 + 0.055) / 1.055) ** 2.4;
  const luminance = ([r, g, b]: number[]) =>
    0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  const seen = ink.map((level, at) => opacity * level + (1 - opacity) * paper[at]);
  expect((luminance(seen) + 0.05) / (luminance(paper) + 0.05)).toBeGreaterThanOrEqual(4.5);
});
