import type { Page } from "playwright-core";
import { expect } from "vitest";
import { pictureOf } from "./render-support.ts";

/** Plays on by each of `ticks`, then seeks them all backward, and expects the same pictures, each different. */
export async function playedAndSought(page: Page, ticks = [3, 11, 24]) {
  const { played, sought } = await page.evaluate(async (ticks) => {
    const { engine, renderer } = bed;
    const timeline = new bed.Timeline(engine);
    const start = engine.tick;
    const digest = () => {
      renderer.draw();
      return bed.grab().reduce((sum, byte) => (Math.imul(sum, 31) + byte) | 0, 0);
    };
    const played = [];
    for (const tick of ticks) {
      await engine.advance(start + tick - engine.tick);
      await renderer.whenReady();
      // The canvas can be read only in the task that drew it.
      renderer.onReset(engine);
      played.push(digest());
    }
    const sought = ticks.toReversed().map((tick) => {
      timeline.seek(start + tick);
      return digest();
    });
    return { played, sought: sought.reverse() };
  }, ticks);
  expect(sought).toEqual(played);
  expect(new Set(played).size).toBe(ticks.length);
}

/** Loses the context and gets it back, and expects the same picture. */
export async function lostAndFound(page: Page) {
  const before = await pictureOf(page);
  await page.evaluate(async () => {
    const { canvas } = bed;
    const next = (type: string) =>
      new Promise((done) => canvas.addEventListener(type, done, { once: true }));
    const extension = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    extension?.loseContext();
    await next("webglcontextlost");
    await new Promise((done) => setTimeout(done));
    extension?.restoreContext();
    await next("webglcontextrestored");
  });
  expect((await pictureOf(page)).data.equals(before.data)).toBe(true);
}
