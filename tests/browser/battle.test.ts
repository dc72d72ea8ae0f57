import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  ADA,
  button,
  chooseByKey,
  corner,
  importInto,
  lineUp,
  logged,
  logOf,
  menu,
  offerFile,
  PHONE,
  presentStage,
  refusal,
  skipTelling,
  tap,
  useLobby,
} from "./battle-support.ts";

const openLobby = useLobby();

test("two teams from the builder fight to the end, and turn one can be played anew", async () => {
  const page = await openLobby();
  await button(corner(page, "Left"), "New team").click();
  await page.getByLabel("Trainer’s name").fill("Ada");
  await button(page, "Add Bobbun").click();
  await page.getByRole("searchbox").fill("cloudburst");
  expect(await button(page, /^Add /).count()).toBe(1);
  await button(page, "Add Brolliwog").click();
  await button(page, "Earlier in the team").click();
  await button(page, /^Bile Burst/).click();
  expect(await page.getByLabel("Base stats").getByRole("listitem").first().innerText()).toMatch(
    /HP\s+88/,
  );
  expect(await page.getByTitle(/^Fire: /).getAttribute("title")).toBe(
    "Fire: 1 hit it hard, 1 resist it, 0 are weak to it",
  );
  await button(page, "Done").click();
  await button(corner(page, "Right"), "New team").click();
  await page.getByLabel("Trainer’s name").fill("Bo");
  await button(page, "Add Cairnox").click();
  await button(page, "Done").click();
  await button(page, "Battle!").click();

  await skipTelling(page);
  await logged(page, "Turn 1");
  const moves = await page.locator(".move").allTextContents();
  expect(moves).toHaveLength(3);
  expect(moves[0]).toMatch(/Spring Tide10\/10 PP.*×2/);
  const opening = await logOf(page);
  expect(opening.slice(0, 2)).toEqual(["Ada sends out Brolliwog!", "Bo sends out Cairnox!"]);
  const plates = await page.locator(".plate").allInnerTexts();

  while ((await skipTelling(page)) === "choosing") {
    const first = page.locator(".choices button:enabled").first();
    await chooseByKey(page, (await first.getAttribute("aria-keyshortcuts")) ?? "");
  }
  const verdict = await menu(page).getByRole("heading").textContent();
  expect(verdict).toMatch(/^(Ada|Bo) wins!$/);
  expect((await logOf(page)).at(-1)).toBe(verdict);
  expect(await page.evaluate(() => window.game?.engine.timeScale)).toBe(1);

  await button(page, "Turn 1: Choose").click();
  await presentStage(page).toBe("Turn 1: Choose");
  expect(await logOf(page)).toEqual(opening);
  expect(await page.locator(".plate").allInnerTexts()).toEqual(plates);
  expect(await page.locator(".move").allTextContents()).toEqual(moves);

  await chooseByKey(page, "6");
  await skipTelling(page);
  expect(await logOf(page)).toContain("Brolliwog steps back.");
  expect(await button(page, "Latest").isDisabled()).toBe(true);

  await button(page, "Back to teams").click();
  await button(page, "Really leave").click();
  await corner(page, "Right").waitFor();
  expect(await lineUp(corner(page, "Right"))).toContain("Cairnox");
});

test("a battle plays backward from its end, through every turn, to its start", async () => {
  const page = await openLobby();
  await importInto(page, "Left", { ...ADA, team: ADA.team.slice(0, 1) });
  const team = [{ species: "Kettleback", moves: ["Boil Over"] }];
  await importInto(page, "Right", { ...ADA, name: "Bo", team });
  await button(corner(page, "Left"), "Computer").click();
  await button(page, "Battle!").click();
  expect(await skipTelling(page)).toBe("result");
  const whole = await logOf(page);

  const lengths = await page.evaluateHandle(() => {
    const seen: number[] = [];
    window.game?.onFrame(() => seen.push(document.querySelectorAll(".log li").length));
    return seen;
  });
  await button(page, "Rewind it all").click();
  await button(menu(page), "Play").waitFor();
  await presentStage(page).toBe("Turn 1: Start");
  expect(await logOf(page)).toEqual(["Ada sends out Wickling!", "Bo sends out Kettleback!"]);
  const seen = await lengths.jsonValue();
  expect(seen).toEqual(seen.toSorted((a, b) => b - a));
  expect(new Set(seen).size).toBeGreaterThan(whole.length / 2);

  await button(menu(page), "Play").click();
  expect(await skipTelling(page)).toBe("result");
  expect(await logOf(page)).toEqual(whole);
});

test("two people share a phone, and what the second sees tells nothing of the first's choice", async () => {
  const page = await openLobby(PHONE);
  await importInto(page, "Left", ADA);
  const team = [{ species: "Kettleback", moves: ["Downpour"] }];
  await importInto(page, "Right", { ...ADA, name: "Bo", team });
  await tap(button(corner(page, "Right"), "Person"));
  await tap(button(page, "Battle!"));
  await skipTelling(page);
  expect(await menu(page).innerText()).toContain("Ada chooses next");
  expect(await page.locator(".choices").count()).toBe(0);

  async function screenAfter(choice: RegExp): Promise<string> {
    await tap(button(menu(page), choice));
    await menu(page).getByText("Bo chooses next").waitFor();
    return page.innerHTML(".fight");
  }
  await tap(button(page, "Show my choices"));
  await logged(page, "Turn 1");
  const afterMove = await screenAfter(/^Singe/);
  await tap(button(page, "Ada: choose again"));
  expect(await screenAfter(/^Send out Bobbun/)).toBe(afterMove);

  await tap(button(page, "Show my choices"));
  await button(menu(page), /^Downpour/).waitFor();
  expect(await page.textContent(".fight")).not.toMatch(/Singe|Bobbun/);
  await tap(button(menu(page), /^Downpour/));
  await logged(page, "Wickling steps back.");
  expect(await skipTelling(page)).toBe("handOver");
  expect((await logOf(page)).slice(3, 7)).toEqual([
    "Wickling steps back.",
    "Ada sends out Bobbun!",
    "Kettleback uses Downpour!",
    "Rain sweeps in!",
  ]);
});

test("a team survives a reload, and its exported file imports as the same team", async () => {
  const page = await openLobby();
  const [left, right] = [corner(page, "Left"), corner(page, "Right")];
  await button(left, "New team").click();
  await page.getByLabel("Trainer’s name").fill("Ada L.");
  await button(page, "Random team").click();
  const downloading = page.waitForEvent("download");
  await button(page, "Export").click();
  const download = await downloading;
  const file: typeof ADA = JSON.parse(readFileSync(await download.path(), "utf8"));
  const species = file.team.map((member) => member.species);
  expect(download.suggestedFilename()).toBe("Ada-L.team.json");
  expect(file).toMatchObject({ version: 1, name: "Ada L.", team: { length: 6 } });

  await page.reload();
  expect(await left.locator("option:checked").textContent()).toBe("Ada L.");
  expect(await lineUp(left)).toEqual(species);

  await importInto(page, "Right", file);
  await button(right, "Edit").click();
  const again = page.waitForEvent("download");
  await button(page, "Export").click();
  expect(JSON.parse(readFileSync(await (await again).path(), "utf8"))).toEqual(file);
});

test("an illegal team is refused with its reason, from a file or from the builder", async () => {
  const page = await openLobby();
  const left = corner(page, "Left");
  const before = await lineUp(left);
  await offerFile(page, "Left", { ...ADA, team: [{ species: "Wickling", moves: ["Boil Over"] }] });
  await refusal(page).toMatch(/my\.team\.json:8:9: .*Wickling cannot learn Boil Over\./);
  expect(await lineUp(left)).toEqual(before);

  await button(left, "New team").click();
  await button(page, "Add Wickling").click();
  await button(page, /^Singe/).click();
  await refusal(page).toContain("A creature knows 4 moves at most.");
  await button(page, "Done").click();
  await button(page, "Battle!").click();
  await refusal(page).toContain("Left corner: the trainer needs a name.");
  expect(await page.isVisible(".fight")).toBe(false);
});

test("a name that looks like markup is shown as text", async () => {
  const name = "<img src=x onerror=f()>";
  const page = await openLobby();
  await offerFile(page, "Left", { ...ADA, team: [{ species: name, moves: [] }] });
  await refusal(page).toContain(name);
  await importInto(page, "Left", { ...ADA, name });
  await button(page, "Battle!").click();
  await skipTelling(page);
  expect(await page.locator(".plate small").first().textContent()).toBe(name);
  expect(await menu(page).getByRole("heading").textContent()).toContain(`${name}, what will`);
  expect(await logOf(page)).toContain(`${name} sends out Wickling!`);
  expect(await page.locator(".oddlings img").count()).toBe(0);
});
