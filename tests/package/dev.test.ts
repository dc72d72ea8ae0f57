import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { acceptInvitation, hold, openRoom, untilStatus } from "../browser/online-support.ts";
import { eventually, serve } from "./dev-server.ts";
import { attempt, starter } from "./installed.ts";
import { usePages } from "./pages.ts";

const { open, gameIn } = usePages();

/** A file of the starter's, which the other tests get back as it was. */
function borrow(game: string, path: string) {
  const read = () => readFileSync(join(game, path), "utf8");
  const write = (text: string) => writeFileSync(join(game, path), text);
  const original = read();
  onTestFinished(() => write(original));
  return { original, read, write };
}

test("tickloom dev plays the starter, follows an edit to its code, and saves its scene", async () => {
  const game = await starter("tarball");
  const rules = borrow(game, "game/rules.ts");
  const scene = borrow(game, "scenes/game.scene.json");
  const { cli, server, url } = await serve(game);
  const page = await open(`${url}?paused&tools=scene`, { width: 1100, height: 500 });
  await gameIn(page);
  await page.locator(".cm-content").waitFor();
  const score = () => page.locator(".tl-top-left b").textContent();
  await page.evaluate(() => {
    window.game.engine.controls.press("ArrowRight");
    window.game.engine.step(70);
  });
  await eventually(score).toBe("1");

  // A page that was loaded again would be back at tick 0, with no score.
  rules.write(rules.original.replace("score += round.streak + 1", "score = 700"));
  await eventually(score).toBe("700");
  expect(await page.evaluate(() => window.game.engine.tick)).toBe(70);

  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("// Mine.");
  await page.keyboard.press("Control+s");
  await eventually(scene.read).toBe(`${scene.original}// Mine.`);

  expect(await attempt(game, cli, "dev", "--port", url.port)).toMatchObject({
    status: 1,
    output: expect.stringContaining(`Port ${url.port} is already in use`),
  });
  await page.close();
  server.kill("SIGINT");
  expect(await once(server, "exit")).toEqual([0, null]);
});

test("two tabs play online with no set-up, and an edit takes both on to a new match", async () => {
  const game = await starter("tarball");
  const rules = borrow(game, "game/rules.ts");
  const scene = borrow(game, "scenes/game.scene.json");
  scene.write(scene.original.replace('"version": 1,', '"version": 1, "players": 2,'));
  const { url } = await serve(game);
  const size = { width: 600, height: 480 };
  const tabs = [await open(`${url}?relay`, size), await open("about:blank", size)];
  const link = await openRoom(tabs[0]);
  await acceptInvitation(tabs[1], link);
  await Promise.all(tabs.map((tab) => untilStatus(tab, "playing")));
  await hold(tabs[1], "d", 5);

  rules.write(rules.original.replace("score += round.streak + 1", "score = 700"));
  await Promise.all(tabs.map((tab) => tab.waitForFunction((old) => location.href !== old, link)));
  await Promise.all(tabs.map((tab) => untilStatus(tab, "playing")));
  expect(tabs[1].url()).toBe(tabs[0].url());
  await Promise.all(tabs.map((tab) => tab.close()));
});
