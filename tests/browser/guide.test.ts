import { expect, test } from "vitest";
import { frames } from "./demos-fixture/open.ts";
import { step, useBrowser } from "./support.ts";

const open = useBrowser("source");

test("the guide's game builds by click and by button, saves, and starts again", async () => {
  const page = await open("/tests/browser/audio.html", { viewport: { width: 960, height: 540 } });
  await page.evaluate(`(async () => {
    const { createBrowserHost, mountGame } = await import("/io/browser/index.ts");
    const { default: view } = await import("/docs/guide/towers/game/view/index.ts");
    const element = document.body.appendChild(document.createElement("div"));
    element.style.cssText = "position: fixed; inset: 0";
    const options = { host: createBrowserHost({ base: location.origin }), view, paused: true };
    window.game = await mountGame(element, "docs/guide/towers/scenes/game.scene.json", options);
  })()`);
  const press = (name: string) => page.getByRole("button", { name }).click();
  const gold = () =>
    page.evaluate(`game.engine.world.read(
      game.engine.world.scene.catalogue.resources.get("Player"),
    ).gold`);

  // Until its first frame, which nobody can click ahead of, the view has not hidden its last panel.
  await frames(page);
  await page.mouse.click(480 + 70, 270 + 30);
  await step(page, 2);
  expect(await gold()).toBe(50);
  await press("Save");

  await press("Build");
  await step(page, 1);
  await press("Build");
  await step(page, 1);
  expect(await gold()).toBe(0);
  await page.getByText("A tower costs 50 gold.").waitFor();

  await press("Load");
  await expect.poll(gold).toBe(50);
  await page.getByText("A tower costs 50 gold.").waitFor({ state: "hidden" });

  await step(page, 9000);
  await page.getByText(/Most kills\s*[1-9]/).waitFor();
  await press("Again");
  await expect.poll(gold).toBe(100);
});
