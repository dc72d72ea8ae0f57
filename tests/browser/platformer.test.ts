import { expect, test } from "vitest";
import { findRoute, TICKS_PER_MOVE } from "../scenes/platformer-route.ts";
import { play } from "../support/play.ts";
import { pixelsOf, useBrowser } from "./support.ts";

const open = useBrowser();

test("the keys play the level to its flag, the result is drawn and the time is kept", async () => {
  const route = findRoute(await play("scenes/platformer/level.scene.json"));
  const page = await open("/?demo=platformer&paused", { viewport: { width: 480, height: 420 } });
  await page.waitForFunction(() => window.game);
  /** Of a point that is evening sky until the result's dark panel covers it. */
  const redness = async () => {
    const { x, y } = await page.evaluate(async () => {
      const { renderer, canvas } = window.game as NonNullable<typeof window.game>;
      await renderer.whenReady();
      renderer.draw();
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const unit = Math.min(width / 384, height / 216);
      return { x: left + width / 2 - 78 * unit, y: top + height / 2 - 20 * unit };
    });
    return (await pixelsOf(page)).at(x, y)[0];
  };
  expect(await redness()).toBeGreaterThan(120);

  const best = await page.evaluate(
    ([moves, ticks]) => {
      for (const [way, jump] of moves) {
        for (const [code, isDown] of Object.entries({ KeyA: way < 0, KeyD: way > 0, Space: jump }))
          document.body.dispatchEvent(
            new KeyboardEvent(isDown ? "keydown" : "keyup", { code, bubbles: true }),
          );
        window.game?.engine.step(ticks);
      }
      return localStorage.getItem("tickloom:platformer:bestTicks");
    },
    [route, TICKS_PER_MOVE] as const,
  );
  expect(Math.ceil(JSON.parse(best ?? "{}").value / TICKS_PER_MOVE)).toBe(route.length);
  expect(await redness()).toBeLessThan(80);
});
