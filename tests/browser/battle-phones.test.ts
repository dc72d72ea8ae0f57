import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { ADA, button, corner, importInto, menu, tap, useLobby } from "./battle-support.ts";
import { frames } from "./demos-fixture/open.ts";
import { PHONES } from "./phone-support.ts";

const openLobby = useLobby();

const WIDEST = "W".repeat(24);
/** With the longest name of a move, and the longest figures. */
const LEFT = {
  ...ADA,
  name: WIDEST,
  team: [
    { species: "Filamoth", moves: ["Pins and Needles"] },
    { species: "Hourmit", moves: ["Backward Hour", "Flint Point", "Fault Line"] },
  ],
};
const RIGHT = { ...LEFT, team: [{ species: "Brolliwog", moves: ["Spring Tide"] }] };

/**
 * In the page: the text that lies outside a box that clips it, and buttons that are covered or small.
 * A trainer's name may end in an ellipsis, and what is in `scrolling` may be a swipe away.
 */
function findCutOff(scrolling: string): string[] {
  const faults: string[] = [];
  const isShown = (element: Element) =>
    element.checkVisibility() && element.getBoundingClientRect().width > 0;
  for (const element of document.querySelectorAll(".oddlings *")) {
    if (!isShown(element) || element.closest("svg")) continue;
    const hasText = [...element.childNodes].some((node) => node instanceof Text);
    if (!hasText && !element.matches("button, select, input, [data-short]")) continue;
    const label = element.textContent || element.ariaLabel;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const mayBeShortened = element.matches(".name, .plate small, select, input");
    if (!mayBeShortened && element.scrollWidth > element.clientWidth + 1)
      faults.push(`too long: ${label}`);

    let [slidesAcross, slidesDown] = [false, false];
    for (let box = element.parentElement; box; box = box.parentElement) {
      if (getComputedStyle(box).overflow === "visible") continue;
      slidesAcross ||= box.matches(".found");
      slidesDown ||= box.matches(scrolling);
      const edges = box.getBoundingClientRect();
      const isOutAcross = !slidesAcross && (left < edges.left - 1 || right > edges.right + 1);
      const isOutDown = !slidesDown && (top < edges.top - 1 || bottom > edges.bottom + 1);
      if (isOutAcross || isOutDown) faults.push(`outside ${box.className}: ${label}`);
    }
    const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    if (element.matches("button, select") && !slidesDown && !element.contains(uppermost)) {
      faults.push(`covered: ${label}`);
    }
    if (element.matches("button, select") && Math.min(right - left, bottom - top) < 44) {
      faults.push(`too small: ${label}, ${right - left} × ${bottom - top}`);
    }
  }
  return faults;
}

let checks = 0;

/** Checks the screen on each phone. It ends on another each time, so that all get their taps. */
async function expectWhole(page: Page, screen: string, scrolling = ".log, .turns"): Promise<void> {
  checks++;
  for (const at of PHONES.keys()) {
    const phone = PHONES[(checks + at) % PHONES.length];
    await page.setViewportSize(phone);
    await frames(page);
    expect
      .soft(await page.evaluate(findCutOff, scrolling), `${screen} at ${phone.width}`)
      .toEqual([]);
  }
}

test("two people play a whole battle by touch on small phones, and nothing is cut off", async () => {
  const page = await openLobby({
    viewport: PHONES[0],
    deviceScaleFactor: 0.25,
    hasTouch: true,
  });
  await importInto(page, "Left", LEFT);
  await importInto(page, "Right", RIGHT);
  await tap(button(corner(page, "Right"), "Person"));
  await expectWhole(page, "the lobby");
  await tap(button(corner(page, "Left"), "Edit"));
  await expectWhole(page, "the editor", ".page");
  await tap(button(page, "Done"));
  await tap(button(page, "Battle!"));

  const seen = new Set<string>();
  for (;;) {
    const shown = await page.waitForFunction(() => {
      const { page } = document.querySelector<HTMLElement>(".menu").dataset;
      if (page !== "telling") return page;
      // Skip would be gone before a slow machine had tapped it.
      window.game.engine.step(30);
    });
    const kind = await shown.jsonValue();
    const buttons = menu(page).locator("button:enabled");
    const screen =
      kind === "result" ? kind : (await buttons.allTextContents()).join().replace(/\d/g, "");
    if (!seen.has(screen)) await expectWhole(page, `${kind}: ${screen}`);
    seen.add(screen);
    if (kind === "result") break;
    const tapped = await buttons.first().elementHandle();
    await tap(buttons.first());
    // A choice stays on the screen until a tick has taken it.
    await tapped.waitForElementState("hidden");
  }
  expect(await menu(page).getByRole("heading").textContent()).toBe(`Right ${WIDEST} wins!`);

  await tap(button(page, "Log"));
  await expectWhole(page, "the log");
  await tap(button(page, "Turns"));
  await tap(button(page, "Turn 1: Start"));
  await expectWhole(page, "the turns");
  await tap(button(page, "Battle"));
  await expectWhole(page, "the telling");
  const skip = await button(menu(page), "Skip").boundingBox();
  await tap(button(menu(page), "Skip"));
  await tap(button(page, "Show my choices"));
  const choices = await page.locator(".choices").boundingBox();
  expect(choices.y, "a late tap on Skip misses").toBeGreaterThanOrEqual(skip.y + skip.height);
  await expectWhole(page, "a choice in the past");
});
