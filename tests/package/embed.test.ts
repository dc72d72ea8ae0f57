import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pixelsOf } from "../browser/support.ts";
import { project } from "./installed.ts";
import { usePages } from "./pages.ts";

const { openBuilt, gameIn } = usePages();

test("a game plays in a page's own canvas, and leaves the page as it found it", async () => {
  const { dist, tickloom } = await project({
    "index.html": `<!doctype html>
      <link rel="icon" href="./icon.svg" /><link rel="stylesheet" href="./page.css" />
      <h1>An article</h1><canvas></canvas><button id="play">Play</button><button id="close">Close</button>
      <script type="module" src="./page.ts"></script>`,
    "icon.svg": `<svg xmlns="http://www.w3.org/2000/svg"/>`,
    "page.css": `body { margin: 0; background: #fff } h1 { height: 50px; margin: 0 }
      canvas { display: block; width: 200px; height: 100px }`,
    "page.ts": `
      import { embed } from "./embed.ts";
      const [canvas, play, close] = document.querySelectorAll("canvas, button");
      play.onclick = async () => (window.game = await embed(canvas, close));`,
    "embed.ts": readFileSync("docs/examples/embed.ts", "utf8"),
    "scenes/game.scene.json": {
      input: { jump: ["KeyJ"] },
      entities: [{ components: { Position: {}, Circle: { radius: 1e4, colour: "#ff0000" } } }],
    },
  });
  expect(await tickloom("build")).toMatchObject({ status: 0 });
  const { page } = await openBuilt(dist);
  // Playwright adds listeners of its own the first time that it runs code on an element.
  await page.locator("h1").evaluate(() => {});
  const session = await page.context().newCDPSession(page);
  async function stateOfPage() {
    const listeners = [];
    for (const expression of ["window", "document", "document.querySelector('canvas')"]) {
      const { result } = await session.send("Runtime.evaluate", { expression });
      const found = await session.send("DOMDebugger.getEventListeners", result);
      listeners.push(found.listeners.map(({ type }) => type).sort());
    }
    const [html, box] = [await page.innerHTML("body"), await page.locator("canvas").boundingBox()];
    return { listeners, html, box, pixel: (await pixelsOf(page)).at(100, 100) };
  }
  async function jumpsAtKey() {
    await page.keyboard.down("KeyJ");
    const isHeld = await page.evaluate(() => {
      window.game.engine.step(1);
      return window.game.engine.world.input.held("jump");
    });
    await page.keyboard.up("KeyJ");
    return isHeld;
  }
  const before = await stateOfPage();

  for (const round of ["first", "second"]) {
    await page.click("#play");
    await gameIn(page);
    await expect.poll(() => page.evaluate(() => window.game.engine.tick)).toBeGreaterThan(1);
    expect(await stateOfPage(), round).toMatchObject({ box: before.box, pixel: [255, 0, 0] });
    expect(await jumpsAtKey()).toBe(false);
    await page.click("canvas");
    expect(await jumpsAtKey()).toBe(true);

    await page.click("#close");
    const ticksSince = await page.evaluate(async () => {
      const { engine } = window.game;
      const { tick } = engine;
      delete window.game;
      await new Promise((resolve) => setTimeout(resolve, 200));
      return engine.tick - tick;
    });
    expect(ticksSince).toBe(0);
    expect(await stateOfPage(), round).toEqual(before);
  }
});
