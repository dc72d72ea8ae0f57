import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { click, eventually, pressAlong, useProject, valuesOf } from "./editor-support.ts";
import { step, tickOf } from "./support.ts";

/** As Notepad saves it. */
const windows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
const BALL = windows(`// Мяч, and a comment to keep.
{
\t"resources": { "Camera": { "width": 40, "height": 30 } },
\t"entities": [
\t\t{ "name": "ball", "components": { "Position": {"x":2, /* up */ "y":  1.50}, "Circle": { "radius": 3 } } },
\t],
}
`);
const MAZE = `{
  "plugins": ["grid"],
  "resources": { "Camera": { "x": 2, "y": -1, "width": 8, "height": 6 } },
  "prefabs": {
    "wall": { "components": { "Wall": {}, "Rectangle": { "width": 0.9, "height": 0.9 } } },
    "coin": { "components": { "Circle": { "radius": 0.3, "colour": "#fc4" } } }
  },
  "include": ["./map.json"],
  "entities": []
}
`;
const MAP = `{ "grid": {
  "rows": [
    "#   ", // top
    "#  🌲"
  ],
  "legend": { "#": "wall", "🌲": "coin" }
} }
`;

const PLAYER = `{
  "plugins": ["./plugin.ts"], "include": ["./scenery.json"], "input": { "go": ["KeyG"] },
  "entities": [
    { "name": "doomed", "components": { "Position": {}, "Circle": {} } },
    { "name": "runner", "components": { "Position": {}, "Runner": {}, "Circle": { "colour": "#f00" } } }
  ]
}`;
const scenery = (x: number) =>
  `{ "entities": [{ "name": "tree", "components": { "Position": { "x": ${x} } } }] }`;
const stride = (body: string) => `export function stride(): number { ${body} }`;
const PLUGIN = `import { defineComponent, definePlugin, defineSystem, i32 } from "tickloom";
import { stride } from "./stride.ts";
export const Runner = defineComponent("Runner", { distance: i32() });
const run = defineSystem({
  name: "run",
  run(world) {
    const step = stride();
    if (world.input.pressed("go")) world.get(world.only(Runner), Runner).distance += step;
  },
});
export default definePlugin({ name: "running", components: [Runner], update: [run] });`;
const VIEW = `import { el } from "tickloom/io/browser";
import { Runner } from "./plugin.ts";
export default (stage) => {
  const score = stage.root.appendChild(el("output", { id: "score" }));
  stage.onFrame(() => {
    const { world } = stage.engine;
    score.value = world.read(world.only(Runner), Runner).distance;
  });
};`;

const { open, read, write, root } = useProject({
  "ball.scene.json": BALL,
  "shared.scene.json": BALL,
  "maze.scene.json": MAZE,
  "map.json": MAP,
  "broken.scene.json": BALL.replace('"Circle"', '"Circel"'),
  "../outside.scene.json": BALL,
  "run/run.demo.json":
    '{ "title": "Run", "description": "", "group": "game", "scene": "./run.scene.json", "view": "./view.ts" }',
  "run/run.scene.json": PLAYER,
  "run/scenery.json": scenery(1),
  "run/plugin.ts": PLUGIN,
  "run/stride.ts": stride("return 1;"),
  "run/view.ts": VIEW,
});

const textOf = (page: Page) => page.locator(".cm-content").innerText();
const statusOf = (page: Page) => page.locator(".editor-status").innerText();
const ballAt = (page: Page, x: number) =>
  eventually(() => valuesOf(page, "ball", "Position")).toEqual({ x: expect.closeTo(x, 0), y: 1.5 });

async function drag(page: Page, tool: string, ...points: number[][]) {
  await click(page, tool);
  await pressAlong(page, ...points);
  await page.mouse.up();
}

async function save(page: Page) {
  await page.keyboard.press("Control+s");
  await eventually(() => statusOf(page)).toBe("Saved");
}

test("a drag is one step to undo, outlasts the page, and saves only that number", async () => {
  const page = await open("ball.scene.json");
  await click(page, "Move");
  await pressAlong(page, [2, 1.5], [-9, 1.5]);
  await ballAt(page, -9);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await ballAt(page, 2);
  expect(await statusOf(page)).toBe("Saved");

  await drag(page, "Move", [2, 1.5], [7, 1.5], [12, 1.5]);
  await ballAt(page, 12);
  await page.keyboard.press("Control+z");
  await ballAt(page, 2);
  await click(page, "Redo");
  await ballAt(page, 12);

  await page.reload();
  await ballAt(page, 12);
  await eventually(() => statusOf(page)).toMatch(/^Unsaved/);
  expect(read("ball.scene.json")).toBe(BALL);
  await save(page);
  const [, x] = /"x":([\d.]+),/.exec(read("ball.scene.json")) ?? [];
  expect(Number(x)).toBeCloseTo(12, 0);
  expect(read("ball.scene.json")).toBe(BALL.replace('"x":2,', `"x":${x},`));
});

test("painting and adding edit the file that holds the grid, or the entities", async () => {
  const page = await open("maze.scene.json");
  await drag(page, "Paint", [1.5, -0.5], [5.5, -0.5]);
  await page.getByLabel("Brush").selectOption(" ");
  await drag(page, "Paint", [0.5, -1.5]);
  await click(page, "Add");
  await page.getByLabel("Prefab").selectOption("coin");
  await drag(page, "Add", [1.5, -1.5]);
  await drag(page, "Add", [-1, 1]);
  await eventually(() => page.evaluate(() => window.game?.engine.world.entityCount)).toBe(7);
  await save(page);
  expect(read("map.json")).toBe(
    MAP.replace('"#   "', '"####"')
      .replace('"#  🌲"', '"   🌲"')
      .replace('"coin" }', '"coin" },\n  "place": [\n    { "prefab": "coin", "at": [1, 1] }\n  ]'),
  );
  const added =
    /\[\n {4}\{ "prefab": "coin", "components": \{ "Position": \{ "x": (.+), "y": (.+) \} \} \}\n {2}\]/;
  expect(read("maze.scene.json").replace(added, "[]")).toBe(MAZE);
  expect(added.exec(read("maze.scene.json"))?.slice(1).map(Number)).toEqual([
    expect.closeTo(-1, 1),
    expect.closeTo(1, 1),
  ]);
});

test("a broken scene is underlined and mended by completion; with no server it downloads", async () => {
  const page = await open("broken.scene.json", /Circel|404/, (page) =>
    page.route("**/@tickloom/files", (route) => route.fulfill({ status: 404 })),
  );
  const underline = page.locator(".cm-lintRange-error");
  expect(await underline.innerText()).toBe('"Circel"');
  await page.getByRole("button", { name: /broken.scene.json:5 unknown component/ }).click();
  await page.keyboard.press("ArrowRight");
  for (let letter = 0; letter < "Circel".length; letter++) await page.keyboard.press("Delete");
  await page.keyboard.type("Cir");
  await page.getByRole("option", { name: "Circle" }).waitFor();
  await page.getByRole("option", { name: "Circle" }).click();
  await ballAt(page, 2);
  await eventually(() => page.locator(".cm-lintRange-error, .tl-error").count()).toBe(0);

  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
  expect(download.suggestedFilename()).toBe("broken.scene.json");
  expect(readFileSync(await download.path(), "utf8")).toBe(BALL);
  expect(read("broken.scene.json")).toContain("Circel");
});

test("a save goes neither over a newer change nor outside the project", async () => {
  const page = await open("shared.scene.json", /41[2]|403/);
  await drag(page, "Move", [2, 1.5], [12, 1.5]);
  await ballAt(page, 12);
  const theirs = BALL.replace('"x":2,', '"x":-5,');
  write("shared.scene.json", theirs);
  await page.keyboard.press("Control+s");
  await eventually(() => statusOf(page)).toMatch("shared.scene.json has changed on disk");
  expect(read("shared.scene.json")).toBe(theirs);
  await ballAt(page, 12);
  await click(page, "Load from disk");
  await ballAt(page, -5);
  await click(page, "Undo");
  await ballAt(page, 12);

  symlinkSync(join(root, "../outside.scene.json"), join(root, "link.json"));
  for (const path of ["../outside.scene.json", "link.json"]) {
    const status = await page.evaluate(
      async ([path, base]) => {
        const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(base));
        const hash = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0"));
        const url = `/@tickloom/files?${new URLSearchParams({ scene: path, path })}`;
        const headers = { "If-Match": hash.join("") };
        return (await fetch(url, { method: "PUT", headers, body: "{}" })).status;
      },
      [path, BALL],
    );
    expect([status, read("../outside.scene.json")]).toEqual([403, BALL]);
  }
});

/** Thirty ticks, with three presses. */
function playRun(page: Page) {
  return page.evaluate(() => {
    for (let press = 0; press < 3; press++) {
      window.game?.engine.controls.tap("go");
      window.game?.engine.step(10);
    }
    Object.assign(window, { isSamePage: true });
  });
}

/** Every entity's id and values. */
function stateOf(page: Page) {
  return page.evaluate(() => {
    const world = window.game?.engine.world;
    return Array.from(world?.query() ?? [], (id) => [
      id,
      world?.componentsOf(id).map((it) => [it.name, world.read(id, it)]),
    ]);
  });
}

test("saving a scene or its include gives a fresh load at the same tick; a broken one changes nothing", async () => {
  const page = await open("run");
  await playRun(page);
  const before = await stateOf(page);
  write("run/run.scene.json", PLAYER.replace('"doomed",', '"<img src=x onerror=alert(1)>" <b>'));
  await page.getByRole("alert").getByText('run/run.scene.json:4:46: unexpected "<b>"').waitFor();
  expect(await stateOf(page)).toEqual(before);
  expect(await step(page, 5)).toBe(5);

  write("run/run.scene.json", PLAYER.replace(/.*"doomed".*\n/, "").replace("#f00", "#00f"));
  await eventually(() => valuesOf(page, "runner", "Circle")).toMatchObject({ colour: "#0000ff" });
  write("run/scenery.json", scenery(8));
  await eventually(() => valuesOf(page, "tree", "Position")).toEqual({ x: 8, y: 0 });
  expect([await tickOf(page), await page.locator(".tl-error").count()]).toEqual([35, 0]);
  expect(await textOf(page)).not.toContain("doomed");
  expect(await valuesOf(page, "runner", "Runner")).toEqual({ distance: 3 });
  const reloaded = await stateOf(page);
  expect(reloaded).toHaveLength(2);

  await page.reload();
  await page.waitForFunction(() => window.game);
  await playRun(page);
  await step(page, 5);
  expect(await stateOf(page)).toEqual(reloaded);
});

test("saving a system replays under its new code, which can be broken, slow or cancelled", async () => {
  const page = await open("run", /500|stride\.ts/);
  const score = () => page.locator("#score").innerText();
  await playRun(page);
  write("run/stride.ts", stride("return 10;"));
  await eventually(score).toBe("30");

  await click(page, "Move");
  expect(await page.locator("#score").isVisible()).toBe(false);
  await click(page, "Select");

  write("run/stride.ts", stride("return 10 +;"));
  await page
    .getByRole("alert")
    .getByText(/stride\.ts:1:/)
    .waitFor();
  write("run/stride.ts", stride('throw new Error("tripped");'));
  await page
    .getByRole("alert")
    .getByText(/tripped/)
    .waitFor();
  expect([await score(), await tickOf(page)]).toEqual(["30", 30]);

  // Each tick takes a while, until the test has seen the progress.
  const dawdle = "for (const end = Date.now() + 300; !globalThis.isSeen && Date.now() < end; );";
  write("run/stride.ts", stride(`${dawdle} return 100;`));
  await page.getByText(/Replaying tick \d+ of 30/).waitFor();
  await page.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
  await page.getByText("The game is older than its files.").waitFor();
  await page.evaluate(() => Object.assign(window, { isSeen: true }));
  expect([await score(), await tickOf(page)]).toEqual(["30", 30]);
  await click(page, "Replay");
  await eventually(score).toBe("300");

  // A recording opens under the code as it is now, and not as the page first had it.
  await page.getByRole("tab", { name: "Timeline" }).click();
  const [saved] = await Promise.all([page.waitForEvent("download"), click(page, "Save recording")]);
  await click(page, "Restart");
  await eventually(score).toBe("0");
  await page.getByLabel("Recording", { exact: true }).setInputFiles(await saved.path());
  await eventually(score).toBe("300");

  write("run/longer.ts", "export const LONGER = 1000;");
  write("run/stride.ts", `import { LONGER } from "./longer.ts";\n${stride("return LONGER;")}`);
  await eventually(score).toBe("3000");
  expect(await page.evaluate(() => ["isSamePage" in window, window.game?.engine.paused])).toEqual([
    true,
    true,
  ]);
  expect([await tickOf(page), await page.locator(".tl-notice").count()]).toEqual([30, 0]);
});
