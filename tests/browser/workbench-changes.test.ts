// What a working day does to the workbench: other tabs, other editors, reloads and recordings.
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { definePlugin, saveRecording, Timeline } from "tickloom";
import { expect, test } from "vitest";
import { hostWith, play } from "../support/play.ts";
import { BLOCKS, blockFont } from "../systems/fonts/support.ts";
import { frames } from "./demos-fixture/open.ts";
import { click, eventually, pressAlong, useProject, valuesOf } from "./editor-support.ts";
import { pixelsOf, tickOf } from "./support.ts";

const STARTER = ["art", "game", "scenes"]
  .flatMap((folder) => readdirSync(`apps/starter/${folder}`).map((name) => `${folder}/${name}`))
  .map((path) => [path, readFileSync(`apps/starter/${path}`, "utf8")]);

const demo = (title: string, scene: string, view?: string) =>
  JSON.stringify({ title, description: "", group: "game", scene, view });
const square = (fill: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path fill="${fill}" d="M0 0h8v8H0z"/></svg>`;
const rules = (stride: number) => `
import { definePlugin, defineSystem } from "tickloom";
import { Position } from "tickloom/components/motion";
const drift = defineSystem({
  name: "drift",
  run(world) {
    const boat = world.get(world.named("boat"), Position);
    boat.y += 0.125;
    if (world.input.pressed("row")) boat.x += ${stride};
  },
});
export default definePlugin({ name: "pond", update: [drift] });`;
const view = (eachFrame = "") => `
import { el } from "tickloom/io/browser";
export default (stage) => {
  const onclick = () => stage.open(stage.scene.with({ seed: 77 }));
  stage.root.append(
    el("button", { onclick }, "Rematch"),
    el("img", { id: "flag", width: 20, src: stage.assetUrl("./flag.svg") }),
  );
  stage.onFrame(() => { ${eachFrame} });
};`;
const POND = `{
  "plugins": ["./rules.ts"], "input": { "row": ["KeyG"] }, "images": { "flag": "./flag.svg" },
  "resources": { "Camera": { "width": 40, "height": 30 } },
  "entities": [
    { "name": "boat", "components": { "Position": { "x": -10 }, "Circle": { "radius": 2 } } },
    { "components": { "Position": { "x": 10 }, "Circle": { "radius": 3 } } },
    { "components": { "Position": { "y": -8 }, "Sprite": { "frame": "flag", "width": 6 } } }
  ]
}`;
/** A small game in a folder of its own, so that no test sees another's changes. */
const pond = (name: string) => ({
  [`${name}/${name}.demo.json`]: demo(name, "./pond.scene.json", "./view.ts"),
  [`${name}/pond.scene.json`]: POND,
  [`${name}/rules.ts`]: rules(1),
  [`${name}/view.ts`]: view(),
  [`${name}/flag.svg`]: square("#f00"),
});
const NEST = `{
  "plugins": ["grid"],
  "resources": { "Camera": { "x": 2, "y": -1, "width": 8, "height": 6 } },
  "prefabs": { "moth": { "components": { "Spawns": { "at": "nest" }, "Circle": { "radius": 0.3 } } } },
  "grid": { "rows": ["n   ", "    "], "legend": { "n": { "spawnPoint": "nest" } } },
  "entities": []
}`;
/** Long, so that the editor parses its end in the background. */
const LAWN = `{
  "plugins": ["grid"],
  "resources": { "Camera": { "x": 3, "y": -1, "width": 10, "height": 8 } },
  "grid": { "rows": ["      ", "      ", "      "], "legend": { "#": { "prefab": "stone0" } } },
  "prefabs": {
    ${Array.from({ length: 80 }, (_, n) => `"stone${n}": { "components": { "Circle": { "radius": 0.4 } } }`).join(",\n    ")}
  },
  "entities": []
}`;

const { open, read, write, root, restartServer } = useProject({
  ...Object.fromEntries(STARTER),
  ...Object.assign({}, ...["tabs", "quick", "edits", "taped", "long"].map(pond)),
  ...Object.fromEntries(
    Array.from({ length: 16 }, (_, n) => [
      `nest${n}.demo.json`,
      demo(`Nest ${n}`, "./nest.scene.json"),
    ]),
  ),
  "nest.scene.json": NEST,
  "lawn.scene.json": LAWN,
  "sign.demo.json": demo("Sign", "./sign.scene.json"),
  "sign.scene.json": `{
    "plugins": ["fonts"], "fonts": { "Block": "./sign.ttf" },
    "resources": { "Camera": { "width": 40, "height": 30, "background": "#000" } },
    "entities": [{ "components": { "Text": { "value": "H", "font": "Block", "size": 20 } } }]
  }`,
  "bell.scene.json": '{ "music": "./bell.wav", "entities": [] }',
  "bell.wav": "not a sound",
});

const statusOf = (page: Page) => page.locator(".editor-status").innerText();
const textOf = (page: Page) => page.locator(".cm-content").innerText();
const boatOf = async (page: Page) => (await valuesOf(page, "boat", "Position"))?.x;
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const showTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

async function clickAt(page: Page, x: number, y: number) {
  await pressAlong(page, [x, y]);
  await page.mouse.up();
}

async function typeAtEnd(page: Page, text: string) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
}

/** Each stroke is a press, and two ticks. */
async function row(page: Page, strokes: number) {
  for (let stroke = 0; stroke < strokes; stroke++) {
    for (const key of ["g", ".", "."]) await page.keyboard.press(key);
  }
}

test("a first drag in small steps moves the text, the view and the file together, and is one step", async () => {
  const path = "scenes/game.scene.json";
  const original = read(path);
  const page = await open(path);
  // The drag is to meet the parser after its background work, which gives no sign of ending.
  await page.waitForTimeout(1000);
  await click(page, "Move");
  await pressAlong(page, [-160, 0], [-120, 30], [-60, 60], [0, 100]);
  await page.mouse.up();
  await page.keyboard.press("Control+s");
  await eventually(() => read(path)).not.toBe(original);
  const [, written] = /"Firefly": \{\},\s+"Position": (.*),\n/.exec(read(path)) ?? [];
  expect(JSON.parse(written)).toEqual({ x: expect.closeTo(0, -1), y: expect.closeTo(100, -1) });
  await eventually(() => valuesOf(page, "firefly", "Position")).toEqual(JSON.parse(written));

  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+s");
  await eventually(() => read(path)).toBe(original);
  expect(await page.getByRole("button", { name: "Undo" }).isDisabled()).toBe(true);
});

test("a first stroke of Paint that doubles back paints every cell on its way, and is one step", async () => {
  const path = "lawn.scene.json";
  const page = await open(path);
  const stones = () => page.evaluate(() => window.game.engine.world.entityCount);
  await page.waitForTimeout(1000);
  await click(page, "Paint");
  await pressAlong(page, [0.5, -0.5], [3.5, -0.5], [2.5, -0.5], [2.5, -2.5], [5.5, -2.5]);
  await page.mouse.up();
  await page.keyboard.press("Control+s");
  await eventually(() => read(path)).not.toBe(LAWN);
  expect(JSON.parse(read(path)).grid.rows).toEqual(["####  ", "  #   ", "  ####"]);
  await eventually(stones).toBe(9);

  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+s");
  await eventually(() => read(path)).toBe(LAWN);
  await eventually(stones).toBe(0);
});

test("two tabs share their edits, and undoing an outside change cannot be saved unnoticed", async () => {
  const path = "tabs/pond.scene.json";
  const first = await open("tabs", /412/);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await second.locator(".cm-content").waitFor();
  await typeAtEnd(first, "// one");
  await eventually(() => textOf(second)).toContain("// one");
  await typeAtEnd(second, ", two");
  await second.close();
  await first.reload();
  await eventually(() => textOf(first)).toContain("// one, two");
  await first.keyboard.press("Control+s");
  await eventually(() => statusOf(first)).toBe("Saved");

  const mine = read(path);
  const theirs = mine.replace('"x": -10', '"x": -5');
  const banner = first.getByText("The file on disk has a change that this text lacks.");
  write(path, theirs);
  await eventually(() => boatOf(first)).toBe(-5);
  await first.keyboard.press("Control+z");
  await banner.waitFor();
  await first.keyboard.press("Control+Shift+z");
  await eventually(() => statusOf(first)).toBe("Saved");
  await first.keyboard.press("Control+z");
  await first.keyboard.press("Control+s");
  await eventually(() => statusOf(first)).toMatch("has changed on disk");
  expect([read(path), await banner.isVisible()]).toEqual([theirs, true]);
  await click(first, "Keep mine");
  await first.keyboard.press("Control+s");
  await eventually(() => read(path)).toBe(mine);
});

test("the last of several quick changes on disk is the one that plays", async () => {
  const path = "quick/pond.scene.json";
  const page = await open("quick");
  // The watcher drops a change that follows another by less than 50 ms.
  for (const [x, gap] of [
    [-9, 25],
    [-7, 35],
    [-5, 45],
  ]) {
    write(path, POND.replace('"x": -10', `"x": ${x}`));
    await page.waitForTimeout(gap);
    write(path, POND.replace('"x": -10', `"x": ${x + 1}`));
    await eventually(() => boatOf(page)).toBe(x + 1);
    await page.waitForTimeout(300);
  }
});

test("edits, the selection, answers and errors stay true as the files change", async () => {
  const page = await open("edits", /tripped/);
  const radii = () =>
    page.evaluate(() => {
      const { world } = window.game.engine;
      const Circle = world.scene.catalogue.components.get("Circle");
      return Array.from(world.query(Circle), (id) => world.read(id, Circle).radius);
    });
  const answer = page.locator(".wb-answer");
  await showTab(page, "Inspector");
  await clickAt(page, -10, 0);
  await field(page, "Position.y").fill("5");
  await page.keyboard.press("Enter");
  await click(page, "Why did Position.y change?");
  await eventually(() => answer.locator("p").allInnerTexts()).toEqual([
    "Changed by an edit in tick 1",
    "0 → 5",
    "Then by drift",
    "5 → 5.125",
  ]);
  await clickAt(page, 10, 0);
  await page.getByRole("heading", { name: "Entity #2" }).waitFor();
  expect(await answer.count()).toBe(0);

  await field(page, "Circle.radius").fill("7");
  await page.keyboard.press("Enter");
  await click(page, "Plot Circle.radius");
  const stone = '{ "components": { "Position": {}, "Circle": { "radius": 1 } } },';
  write("edits/pond.scene.json", POND.replace('"entities": [', `"entities": [${stone}`));
  await eventually(radii).toEqual([1, 2, 7]);
  await page.getByRole("heading", { name: "Entity #3" }).waitFor();
  await eventually(() => page.locator(".wb-field-lane small").innerText()).toBe("3 to 7");
  expect(await field(page, "Plot Circle.radius").getAttribute("aria-pressed")).toBe("true");
  expect(await valuesOf(page, "boat", "Position")).toEqual({ x: -10, y: 5.25 });

  const failure = page.getByText("The view failed");
  write("edits/view.ts", view('throw new Error("tripped");'));
  await failure.waitFor();
  write("edits/view.ts", view());
  await failure.waitFor({ state: "detached" });

  const flags = async () => {
    const { x, y } = await page.evaluate(() => window.game.renderer.toScreen(0, -8));
    const inView = await page.locator("#flag").boundingBox();
    const { at } = await pixelsOf(page);
    return [at(x, y), inView && at(inView.x + 5, inView.y + 5)].join(" ");
  };
  await eventually(flags).toBe("255,0,0 255,0,0");
  write("edits/flag.svg", square("#00f"));
  await eventually(flags).toBe("0,0,255 0,0,255");
  expect(await tickOf(page)).toBe(2);
});

test("a saved font is drawn at once, and a broken one is reported until it is mended", async () => {
  write("sign.ttf", blockFont(BLOCKS[2]));
  const page = await open("sign", /sign\.ttf/);
  const inkAt = async (across: number) => {
    const { x, y } = await page.evaluate((x) => window.game.renderer.toScreen(x, 0), across);
    return (await pixelsOf(page)).at(x, y)[0];
  };
  const edges = async () => [await inkAt(5), await inkAt(9)];
  await eventually(edges).toEqual([255, 0]);
  write("sign.ttf", "not a font");
  const failure = page.getByText('Cannot load the font "sign.ttf"');
  await failure.waitFor();
  write("sign.ttf", blockFont(BLOCKS[0]));
  await failure.waitFor({ state: "detached" });
  await eventually(edges).toEqual([255, 255]);
});

test("Add says why a prefab with Spawns does not start where it was clicked", async () => {
  const page = await open("nest0");
  await click(page, "Add");
  await clickAt(page, 2.5, -1.5);
  await page.getByText('it starts on a spawn point "nest" and not where you clicked').waitFor();
  expect(await textOf(page)).toContain('{ "prefab": "moth" }');
});

test("a broken sound is fetched again once it is saved, and its error goes", async () => {
  const page = await open("bell.scene.json", /bell\.wav/);
  const error = page.getByText('Cannot play the sound "bell.wav"');
  await error.waitFor();
  expect(await page.getByRole("alert").filter({ has: error }).innerText()).toMatch(
    /^A sound cannot be played\n.*cannot decode it/s,
  );
  const fetched = page.waitForResponse(/bell\.wav/);
  copyFileSync("scenes/examples/sound-bell.wav", join(root, "bell.wav"));
  await fetched;
  await page.evaluate(() => window.game.audio.loaded());
  expect(await error.count()).toBe(0);
});

/** Of a scene that this project may not have. */
async function recordingOf(path: string, plugins: string[] = []) {
  const importModule = async () => ({ default: definePlugin({ name: "far" }) });
  const host = { ...hostWith({ [path]: { plugins, entities: [] } }), importModule };
  const buffer = Buffer.from(saveRecording(new Timeline(await play(path, { host }))));
  return { name: "other.recording", mimeType: "application/octet-stream", buffer };
}

test("an open recording is shown as one, is checked again under new code, and has a way back", async () => {
  const page = await open("taped", /recording|500|404|far\.ts/);
  const bar = page.getByRole("region", { name: "Open recording" });
  await row(page, 3);
  await showTab(page, "Timeline");
  const [saved] = await Promise.all([page.waitForEvent("download"), click(page, "Save recording")]);
  const openFile = async (file = saved.path()) =>
    field(page, "Recording").setInputFiles(await file);
  await click(page, "Restart");
  await row(page, 1);
  write("taped/pond.scene.json", POND.replace('"x": -10', '"x": 0'));
  write("taped/rules.ts", rules(2));
  await eventually(() => boatOf(page)).toBe(2);

  await openFile();
  await bar.getByText("It plays differently now").waitFor();
  expect(await statusOf(page)).toMatch("A recording is open");
  await click(page, "Move");
  await clickAt(page, 10, 0);
  await page.getByText("A recording is open. Go back to the game to edit its scene.").waitFor();
  write("taped/rules.ts", rules(1));
  await eventually(() => boatOf(page)).toBe(-7);
  await eventually(() => bar.innerText()).not.toContain("differently");

  const leaveBy = async (button: string) => {
    await click(page, button);
    await bar.waitFor({ state: "detached" });
    return eventually(async () => [await boatOf(page), await tickOf(page)]);
  };
  await (await leaveBy("Back to the game")).toEqual([1, 2]);
  await openFile();
  await (await leaveBy("Replay on my files")).toEqual([3, 6]);
  await openFile();
  await bar.waitFor();
  await (await leaveBy("Restart")).toEqual([0, 0]);
  expect(await statusOf(page)).toBe("Saved");

  const refusals = [
    [recordingOf("tabs/pond.scene.json"), 'is a recording of "tabs". Choose that game'],
    [recordingOf("far/far.scene.json"), "far/far.scene.json, which this project does not have"],
    [recordingOf("taped/pond.scene.json", ["./far.ts"]), "needs taped/far.ts, which this project"],
  ] as const;
  for (const [file, words] of refusals) {
    await openFile(file);
    await page.getByRole("alert").getByText(words).waitFor();
  }
  expect(await bar.count()).toBe(0);
});

test("the gallery pauses the game, keeps its place, and is a step in the browser's history", async () => {
  const page = await open("nest0");
  const gallery = page.getByRole("dialog");
  const isPaused = () => page.evaluate(() => window.game?.engine.paused);
  const scroll = () => gallery.evaluate((dialog) => dialog.scrollTop);
  const address = page.url();
  await page.keyboard.press("p");
  await click(page, "Gallery");
  const tick = await tickOf(page);
  await page.keyboard.press("p");
  // A wheel scrolls what was under it in the last painted frame.
  await frames(page);
  await page.mouse.move(600, 400);
  await page.mouse.wheel(0, 500);
  await eventually(scroll).toBe(500);
  expect([await isPaused(), await tickOf(page)]).toEqual([true, tick]);
  await page.goBack();
  await eventually(isPaused).toBe(false);
  expect([page.url(), await gallery.count()]).toEqual([address, 0]);

  await page.goForward();
  await page.reload();
  await eventually(scroll).toBe(500);
  await page.mouse.click(450, 300);
  await page.waitForURL(/demo=nest\d+$/);
  await page.goBack();
  await eventually(scroll).toBe(500);
  await page.keyboard.press("Escape");
  await page.waitForURL(address);
  expect(await gallery.count()).toBe(0);
});

test("a run goes on through the server's reloads, and the player's own reload asks first", async () => {
  const page = await open("long", /WebSocket|ERR_CONNECTION/);
  const asked: string[] = [];
  page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    void dialog.dismiss();
  });
  const state = async () => [
    await page.evaluate(() => window.game?.scene.seed),
    await tickOf(page),
    await boatOf(page),
  ];
  await click(page, "Rematch");
  await eventually(state).toEqual([77, 0, -10]);
  await row(page, 2);
  write("long/rules.ts", rules(2));
  await eventually(state).toEqual([77, 4, -6]);

  write("long/long.demo.json", demo("Longer", "./pond.scene.json", "./view.ts"));
  await page.getByRole("heading", { name: "Longer" }).waitFor();
  // The editor comes last. The server must not stop while the page is still loading.
  await page.getByRole("tab", { name: "Scene" }).waitFor();
  await eventually(state).toEqual([77, 4, -6]);

  const reloaded = page.waitForEvent("load");
  await restartServer(async () => {
    await page.getByText("The development server has stopped").waitFor();
    write("long/pond.scene.json", POND.replace('"x": -10', '"x": 0'));
  });
  await reloaded;
  await eventually(state).toEqual([77, 4, 4]);
  expect(asked).toEqual([]);

  await page.getByRole("tab", { name: "Scene" }).waitFor();
  await row(page, 1);
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await eventually(() => asked).toEqual(["beforeunload"]);
  expect(await state()).toEqual([77, 6, 6]);

  // Closing the tab asks while the server is down too, and one who stays is brought back to the run.
  const reloadedAgain = page.waitForEvent("load");
  await restartServer(async () => {
    await page.getByText("The development server has stopped").waitFor();
    await page.close({ runBeforeUnload: true });
    await eventually(() => asked).toEqual(["beforeunload", "beforeunload"]);
  });
  await reloadedAgain;
  await eventually(state).toEqual([77, 6, 6]);

  await click(page, "Gallery");
  await page.getByRole("link", { name: "Nest 0" }).click();
  await page.waitForURL(/nest0/);
  expect(asked).toHaveLength(2);
});
