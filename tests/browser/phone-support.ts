import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { frames } from "./demos-fixture/open.ts";

/** What a browser leaves of three small phones: two upright, and one on its side. */
export const PHONES = [
  { width: 375, height: 553 },
  { width: 360, height: 640 },
  { width: 667, height: 340 },
];

export async function middleOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not on the page.`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** Real touches, which stay down until they are lifted. */
export async function fingersOn(page: Page) {
  const session = await page.context().newCDPSession(page);
  const down: { id: number; x: number; y: number }[] = [];
  async function send(type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel") {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: down });
    await frames(page);
  }
  async function hold(target: Locator) {
    down.push({ id: down.length, ...(await middleOf(target)) });
    await send("touchStart");
    return down[down.length - 1];
  }
  return {
    hold,
    /** By CSS pixels, with y up. */
    async pushStick(right: number, up: number) {
      const thumb = await hold(page.locator(".tl-stick"));
      thumb.x += right;
      thumb.y -= up;
      await send("touchMove");
    },
    async lift(how: "touchEnd" | "touchCancel" = "touchEnd") {
      down.length = 0;
      await send(how);
    },
  };
}

/** At each size, nothing is cut off or needs scrolling, and a finger can hit each of the game's buttons. */
export async function expectToFit(page: Page, what: string, alsoCheck?: () => Promise<void>) {
  for (const size of PHONES) {
    await page.setViewportSize(size);
    await frames(page);
    expect(await page.evaluate(findMisfits), `${what} at ${size.width} × ${size.height}`).toEqual(
      [],
    );
    await alsoCheck?.();
  }
  await page.setViewportSize(PHONES[0]);
  await frames(page);
}

function findMisfits() {
  const game = document.querySelector(".tl-game").getBoundingClientRect();
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const parts = ".tl-view *, body > :is(header, footer, .wb-toolbar) button, [role=tab]";
  return [...document.querySelectorAll<HTMLElement>(parts)].flatMap((element) => {
    if (!element.checkVisibility({ visibilityProperty: true })) return [];
    const box = element.getBoundingClientRect();
    const room = element.closest(".tl-view") ? game : screen;
    const overhangs = [
      room.left - box.left,
      room.top - box.top,
      box.right - room.right,
      box.bottom - room.bottom,
    ];
    const isClipped = getComputedStyle(element).overflow === "auto";
    const hidden = Math.max(
      element.scrollHeight - element.clientHeight,
      element.scrollWidth - element.clientWidth,
    );
    const isTarget = element.matches(".tl-view button, .tl-stick");
    const faults = {
      "is cut off": Math.max(...overhangs) > 0.5,
      scrolls: isClipped && hidden > 1,
      "is too small": isTarget && Math.min(box.width, box.height) < 44,
    };
    return Object.keys(faults)
      .filter((fault) => faults[fault])
      .map((fault) => `${element.className} "${element.textContent}" ${fault}`);
  });
}
