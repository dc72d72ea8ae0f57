import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { attempt, env, starter } from "./installed.ts";
import { usePages } from "./pages.ts";

const { open, gameIn } = usePages();
const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000 });

async function serve(game: string) {
  const cli = join(game, "node_modules/.bin/tickloom");
  const server = spawn(cli, ["dev", "--port", "0"], { cwd: game, env });
  onTestFinished(() => void server.kill());
  let output = "";
  for (const stream of [server.stdout, server.stderr]) {
    stream.on("data", (text) => {
      output += stripVTControlCharacters(`${text}`);
    });
  }
  await eventually(() => output).toMatch(/http:\S+\n/);
  return { cli, server, url: new URL(/http:\S+/.exec(output)[0]) };
}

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
