import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { advance, useBrowser } from "./support.ts";

const open = useBrowser();

/** Writes to the hero, by the names that the scene uses. */
function setHero(page: Page, values: Record<string, number>) {
  return page.evaluate((values) => {
    window.game?.engine.edit((world) => {
      const Hero = world.scene.catalogue.components.get("Hero");
      if (Hero) world.set(world.named("hero"), Hero, values);
    });
  }, values);
}

test("a touch, a click and a key each choose an upgrade, and the score is the best after a reload", async () => {
  const viewport = { width: 420, height: 640 };
  const page = await open("/?demo=survivor&paused", { viewport, hasTouch: true });
  await page.waitForFunction(() => window.game);
  await page.getByRole("button", { name: "Light the lantern" }).tap();
  await advance(page, 2);

  const card = page.locator(".card");
  const choices = [
    () => card.nth(0).tap(),
    () => card.nth(1).click(),
    () => page.keyboard.press("Digit3"),
  ];
  for (const [place, choose] of choices.entries()) {
    await setHero(page, { level: 1, experience: 6 });
    await advance(page, 2);
    const icon = await card.nth(place).locator(".icon").getAttribute("style");
    const slot = page.locator(`.kit .icon[style="${icon}"]`);
    const rank = Number(await slot.textContent());
    await choose();
    await advance(page, 2);
    expect(Number(await slot.textContent())).toBe(rank + 1);
    expect(await card.nth(place).isVisible()).toBe(false);
  }

  await setHero(page, { level: 99, health: 1, recovery: 0, haste: 0.2 });
  await advance(page, 1200);
  const ending = await page.locator(".ending").innerText();
  const score = /The light goes out\s+You destroyed ([1-9]\d*)\./.exec(ending)?.[1];
  expect(score, ending).toBeDefined();

  await page.reload();
  await page.getByText(`Best score ${score}`, { exact: true }).waitFor();
});
