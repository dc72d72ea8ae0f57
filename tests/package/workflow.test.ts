import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import Ajv from "ajv";
import { parse } from "jsonc-parser";
import { parseTar } from "nanotar";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { pixelsOf } from "../browser/support.ts";
import {
  attempt,
  checkout,
  readAll,
  run,
  scratch,
  scriptsIn,
  starter,
  write,
} from "./installed.ts";
import { usePages } from "./pages.ts";

const { openBuilt, gameIn } = usePages();
const SCENE = "scenes/game.scene.json";

// Side by side, since npm mostly keeps to one core.
beforeAll(async () => {
  await checkout();
  await Promise.all([starter("tarball"), starter("git")]);
});

describe.each(["tarball", "git"] as const)("a new game from a %s install", (source) => {
  test("passes its own tests", async () => {
    expect(await run(await starter(source), "npm", "test")).toMatch(/Tests +2 passed/);
  });

  test("runs headless, and replays", async () => {
    const game = await starter(source);
    write(game, { "right.json": { inputs: [{ tick: 1, press: "ArrowRight" }] } });
    const args = [SCENE, "--ticks", "70", "--input", "right.json"];
    const report = JSON.parse(await run(game, "npx", "--no", "tickloom", "run", ...args, "--json"));
    expect(report).toMatchObject({ tick: 70, resources: { Round: { score: 1 } } });
    await run(game, "npx", "--no", "tickloom", "verify", ...args);
  });

  test("builds to 200 kB at most, and plays from a subpath under a strict policy", async () => {
    const game = await starter(source);
    expect(await run(game, "npm", "run", "build")).toMatch(/Built dist: \d+ files/);
    const { page, served } = await openBuilt(join(game, "dist"));
    await gameIn(page);
    expect(await page.title()).toBe("Firefly");
    // The light is half a unit to a pixel right of the middle, and its glow is an image.
    const [red, green] = (await pixelsOf(page)).at(225 + 80 + 7, 170);
    expect(green).toBeGreaterThan(red + 50);

    // From tick 0, since the ticks that have run decide where the next light appears.
    await page.evaluate(() => {
      window.game.engine.paused = true;
      window.game.restart();
    });
    await page.keyboard.down("ArrowRight");
    await page.evaluate(() => window.game.engine.step(70));
    expect(await page.locator(".tl-top-left b").textContent()).toBe("1");

    const download = [...served.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
    expect(download).toBeLessThanOrEqual(200_000);
    expect(scriptsIn(join(game, "dist"))).not.toMatch(/cm-editor|@tickloom|Ballistic|football/);
  });
});

test("a tarball, a git URL and a checkout all hand on the same Tickloom", async () => {
  const fromCheckout = join(scratch, "from checkout");
  await run(await checkout(), "npm", "run", "cli", "--", "new", fromCheckout);
  const [first, ...others] = [await starter("tarball"), await starter("git"), fromCheckout].map(
    (game) => {
      const { dependencies } = JSON.parse(readFileSync(join(game, "package.json"), "utf8"));
      expect(Object.keys(dependencies)).toEqual(["three", "tickloom"]);
      const packed = readFileSync(join(game, dependencies.tickloom.replace("file:", "")));
      // Chunks name the place of node_modules in comments, so their hashes differ.
      return parseTar(gunzipSync(packed))
        .map(({ name }) => name.replace(/-[\w-]{8}\.js$/, ""))
        .sort();
    },
  );
  expect(first).toContain("package/dist/types/src/index.d.ts");
  for (const other of others) expect(other).toEqual(first);
});

test("the starter's lint passes, and refuses code that would not replay", async () => {
  const game = await starter("tarball");
  onTestFinished(() => rmSync(join(game, "art/tiles.tsx")));
  write(game, { "art/tiles.tsx": '<?xml version="1.0"?>\n<tileset name="tiles"/>\n' });
  await run(game, "npm", "run", "lint");
  onTestFinished(() => rmSync(join(game, "game/luck.ts")));
  write(game, { "game/luck.ts": "export const luck = Math.random() + Date.now();\n" });
  const { status, output } = await attempt(game, "npm", "run", "lint");
  expect(status).toBe(1);
  expect(output).toContain("Math.random cannot be replayed");
  expect(output).toContain("cannot read the clock");
});

test("the starter's scene names a schema that knows the game's own components", async () => {
  const game = await starter("tarball");
  const text = readFileSync(join(game, SCENE), "utf8");
  const schema = readFileSync(join(game, "scenes", parse(text).$schema), "utf8");
  const isValid = new Ajv({ strict: false }).compile(JSON.parse(schema));
  expect(isValid(parse(text))).toBe(true);
  expect(isValid(parse(text.replace('"Firefly": {}', '"Firefly": { "sped": 1 }')))).toBe(false);
  await run(game, "npm", "run", "schema");
  expect(readFileSync(join(game, "scene.schema.json"), "utf8")).toBe(schema);
});

describe("tickloom new", () => {
  async function newIn(files: Record<string, string>, prepare = (_: string) => {}) {
    const folder = mkdtempSync(join(scratch, "mine-"));
    write(folder, files);
    prepare(folder);
    const cli = join(await starter("tarball"), "node_modules/.bin/tickloom");
    return { folder, cli, ...(await attempt(folder, cli, "new", ".")) };
  }

  test.each([
    [{ "README.md": "mine", "game/rules.ts": "mine" }],
    [{ art: "a file where a folder goes" }],
  ])("names what is in the way, and writes nothing: %j", async (files) => {
    const { folder, status, output } = await newIn(files);
    expect(status).toBe(1);
    const named = output
      .trim()
      .split("\n")
      .map((line) => line.split(": is in the way")[0]);
    expect(named).toEqual(Object.keys(files));
    expect(readAll(folder)).toEqual(files);
  });

  test("does not write through a link", async () => {
    const elsewhere = join(scratch, "elsewhere");
    const { status } = await newIn({}, (folder) =>
      symlinkSync(elsewhere, join(folder, "README.md")),
    );
    expect([status, existsSync(elsewhere)]).toEqual([1, false]);
  });

  test("leaves other files be, and a build before the install says what to do", async () => {
    const { folder, cli, status } = await newIn({ "art/mine.txt": "mine" });
    expect([status, readAll(folder)["art/mine.txt"]]).toEqual([0, "mine"]);
    expect((await attempt(folder, cli, "build")).output).toContain('run "npm install" first');
  });
});
