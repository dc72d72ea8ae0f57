import { expect, test } from "vitest";
import { useBrowser } from "./support.ts";

const open = useBrowser("source");

/** A plugin that stops its game at the third tick. */
const RULES = `
  const stop = { name: "stop", run: (world) => world.tick === 3 && world.stop("won") };
  const { definePlugin, defineSystem } = await import("/src/index.ts");
  export default definePlugin({ name: "rules", update: [defineSystem(stop)] });`;

test("the manual's pages play a game to its end", async () => {
  const page = await open("/tests/browser/audio.html");
  const scene = { json: { plugins: ["/game/rules.ts"], entities: [] } };
  await page.route("**/*.scene.json", (route) => route.fulfill(scene));
  await page.route("**/game/rules.ts*", (route) =>
    route.fulfill({ contentType: "text/javascript", body: RULES }),
  );
  const outcome = page.waitForEvent("console", (message) => message.text() === "won");
  const status = await page.evaluate(`(async () => {
    const { assemble, mount, muted } = await import("/docs/excerpts/page.ts");
    const { createBrowserHost } = await import("/io/browser/index.ts");
    const element = document.body.appendChild(document.createElement("div"));
    element.style.height = "100px";
    await mount(element);
    const canvas = document.body.appendChild(document.createElement("canvas"));
    await assemble(canvas, createBrowserHost());
    return (await muted({}, createBrowserHost())).run();
  })()`);
  expect([(await outcome).text(), status]).toEqual(["won", "won"]);
});
