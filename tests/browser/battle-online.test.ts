import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { hashWorld, replayRecording } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { importInto, LAPTOP, menu, PHONE, tap } from "./battle-support.ts";
import { acceptInvitation, openRoom, press, untilStatus } from "./online-support.ts";
import { tickOf, useBrowser } from "./support.ts";

const open = useBrowser();

// The dice are unseeded online. A Cinder Jet cannot miss, and in Solark's sun it always fells a Jabtus.
const ADA = { version: 1, name: "Ada", team: [{ species: "Solark", moves: ["Cinder Jet"] }] };
const JABTUS = { species: "Jabtus", moves: ["Whet"] };
const BO = { version: 1, name: "Bo", team: [JABTUS, JABTUS] };

const choice = (page: Page, name: RegExp) =>
  menu(page).getByRole("button", { name, disabled: false });
const says = (page: Page, words: string) => menu(page).getByText(words).waitFor();

async function trainerOnTheLeft(page: Page): Promise<string> {
  const names = await page
    .locator(".plate small")
    .evaluateAll((all) =>
      all.map((name) => ({ text: name.textContent, x: name.getBoundingClientRect().x })),
    );
  return names.sort((a, b) => a.x - b.x)[0].text;
}

test("two people battle by a link with their own teams, through a reload, to a recording and a rematch", async () => {
  const [ada, bo] = [await open("/?demo=battle-online&relay", LAPTOP), await open("/", PHONE)];
  await importInto(ada, "Your", ADA);
  await acceptInvitation(bo, await openRoom(ada));
  await untilStatus(bo, "playing");
  await importInto(bo, "Your", BO);
  for (const page of [ada, bo]) await press(page, "Ready");

  await choice(ada, /Cinder Jet/).click();
  await says(ada, "Waiting for the other side…");
  await says(bo, "Rival ready");
  await expect.poll(() => Promise.all([ada, bo].map(trainerOnTheLeft))).toEqual(["Ada", "Bo"]);
  await ada.reload();
  await says(ada, "Solark will use Cinder Jet.");
  // Until Bo hears that she is back, his menu may yet turn to the news that she has left.
  const back = await tickOf(ada);
  await bo.waitForFunction((back) => {
    const { tick, input } = window.game.engine;
    return tick >= back && input.player(1).isPresent;
  }, back);
  await tap(choice(bo, /Whet/));

  await says(ada, "Bo is choosing who comes in.");
  await tap(choice(bo, /^Send out/));
  await choice(ada, /Cinder Jet/).click();
  await tap(choice(bo, /Whet/));
  await says(ada, "You win!");
  await says(bo, "Ada wins!");

  const finalHash = async (page: Page) => {
    await page.waitForFunction(() => {
      const { engine, lobby } = window.game;
      return engine.status === "waiting" && lobby.session.confirmedTick === engine.tick;
    });
    return page.evaluate(() => window.game.lobby.session.confirmedHash());
  };
  const hash = await finalHash(ada);
  expect(await finalHash(bo)).toBe(hash);
  await press(ada, /^Player 1/);
  const [file] = await Promise.all([ada.waitForEvent("download"), press(ada, "Save match")]);
  const { engine } = await replayRecording(readFileSync(await file.path()), { host: nodeHost });
  expect(hashWorld(engine.world)).toBe(hash);
  await ada.keyboard.press("Escape");

  await press(ada, "Rematch");
  await says(bo, "Ada wants a rematch.");
  await press(bo, "Rematch");
  await ada.getByText("Pick your team.").waitFor();
});
