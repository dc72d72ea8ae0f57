import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { png } from "../browser/render-support.ts";
import { pixelsOf } from "../browser/support.ts";
import { BLOCKS, blockFont, TINY_FONT } from "../systems/fonts/support.ts";
import * as ldtk from "../systems/ldtk/support.ts";
import { project, readAll, scriptsIn, write } from "./installed.ts";
import { usePages } from "./pages.ts";

const { openBuilt, gameIn } = usePages();

const demo = (more = {}) => ({
  title: "Mine",
  description: "",
  group: "game",
  scene: "./main.scene.json",
  ...more,
});
const built = { status: 0, output: expect.stringMatching(/^Built dist: .*\n$/) };

test("a build holds only the plugins that its scenes name, and no workbench", async () => {
  const { folder, dist, tickloom } = await project({ "mine.demo.json": demo() });
  /** Something that only the code of each has, which a minifier keeps. */
  const marks = {
    ballistics: /Ballistic\b/,
    collision: /ContactStarted/,
    grid: /SpawnPoint/,
    football: /PitchPosition/,
    workbench: /cm-editor|wb-rail|@tickloom/,
  };
  async function bundledWith(...plugins: string[]) {
    write(folder, { "main.scene.json": { plugins, entities: [] } });
    expect(await tickloom("build")).toEqual(built);
    const code = scriptsIn(dist);
    return Object.keys(marks).filter((name) => marks[name].test(code));
  }
  expect(await bundledWith()).toEqual([]);
  expect(await bundledWith("ballistics", "grid")).toEqual(["ballistics", "grid"]);
  expect(await bundledWith("collision", "football")).toEqual(["collision", "football"]);
});

test("a build draws particles, and holds their shaders only if a scene has them", async () => {
  const { folder, dist, tickloom } = await project({
    "mine.demo.json": demo(),
    "main.scene.json": { entities: [] },
  });
  expect(await tickloom("build")).toEqual(built);
  expect(scriptsIn(dist)).not.toMatch(/findParticle|readSource|FontFace|xadvance/);
  write(folder, {
    "main.scene.json": {
      plugins: ["particles"],
      particles: { fog: { rate: 1, life: 2, size: 1e4, colour: "#0f0", opacity: 1 } },
      entities: [{ components: { Position: {}, Emitter: { effect: "fog" } } }],
    },
  });
  expect(await tickloom("build")).toEqual(built);
  expect(scriptsIn(dist)).toMatch(/findParticle/);
  expect(scriptsIn(dist)).not.toMatch(/jointOf/);
  const { page } = await openBuilt(dist);
  await expect.poll(async () => (await pixelsOf(page)).at(200, 200)).toEqual([0, 255, 0]);
});

test("a build follows loadScene, runs a kernel, and keeps a title as text", async () => {
  const title = `</title><script>"%MODE%" & Мяч`;
  const { dist, tickloom } = await project({
    "mine.demo.json": `\ufeff${JSON.stringify(demo({ title }), undefined, 2).replaceAll("\n", "\r\n")}`,
    "main.scene.json": { plugins: ["./rules.ts"], entities: [] },
    "rules.ts": `
      import { definePlugin, defineSystem } from "tickloom";
      const run = (world) => world.loadScene("./levels/level #2.json");
      export default definePlugin({ name: "on", update: [defineSystem({ name: "on", run })] });`,
    "levels/level #2.json": {
      plugins: ["ballistics"],
      entities: [
        { components: { Position: {}, Circle: { radius: 1e4, colour: "#00ff00" } } },
        { name: "ball", components: { Position: {}, Velocity: { y: 1 }, Ballistic: {} } },
      ],
    },
    "private.json": { secret: "not for players" },
  });
  expect(await tickloom("build")).toEqual(built);
  expect(Object.values(readAll(dist)).join()).not.toContain("not for players");

  const { page } = await openBuilt(dist);
  await gameIn(page);
  expect(await page.title()).toBe(title);
  const ballHasMoved = () => {
    const { world } = window.game.engine;
    const ball = world.named("ball");
    return ball > 0 && world.read(ball, world.scene.catalogue.components.get("Position")).y !== 0;
  };
  await expect.poll(() => page.evaluate(ballHasMoved)).toBe(true);
  await expect.poll(async () => (await pixelsOf(page)).at(20, 20)).toEqual([0, 255, 0]);
});

test("a build follows a transition, and ships shaders and only the drawing code that it needs", async () => {
  const { dist, tickloom } = await project({
    "mine.demo.json": demo(),
    "main.scene.json": { plugins: ["transitions", "./rules.ts"], entities: [] },
    "rules.ts": `
      import { definePlugin, defineSystem } from "tickloom";
      import { transitionTo } from "tickloom/systems/transitions";
      const run = (world) => transitionTo(world, "./cave.json", { seconds: 0.1 });
      export default definePlugin({ name: "on", update: [defineSystem({ name: "on", run })] });`,
    "cave.json": {
      plugins: ["transitions", "shaders", "post-processing"],
      shaders: { red: "./red.frag" },
      postProcessing: [{ shader: "./swap.frag" }],
      entities: [
        { components: { Position: {}, Circle: { radius: 1e4 }, Shader: { name: "red" } } },
      ],
    },
    "red.frag": "vec4 shade(vec2 uv) { return vec4(1, 0, 0, 1); }",
    "swap.frag": "vec4 shade(vec2 uv) { return picture(uv).grba; }",
  });
  expect(await tickloom("build")).toEqual(built);
  expect(scriptsIn(dist)).not.toContain("MainViewport");
  const { page } = await openBuilt(dist);
  await gameIn(page);
  const corner = async () => (await pixelsOf(page)).at(20, 20);
  await expect.poll(corner).toEqual([0, 255, 0]);
});

test("a build ships font files, and a bitmap font with its pages", async () => {
  const picture = (...rows: string[]) => Buffer.from(png(...rows).split(",")[1], "base64");
  const text = (Text: object) => ({ components: { Text: { value: "H", size: 1e4, ...Text } } });
  const { dist, tickloom } = await project({
    "mine.demo.json": demo(),
    "main.scene.json": {
      plugins: ["fonts"],
      fonts: { Block: "./block.woff2", Tiny: { file: "./art/tiny.fnt", pixelArt: true } },
      entities: [
        text({ font: "Block", colour: "#00f" }),
        text({ font: "Tiny", value: "I", align: "left" }),
      ],
    },
    "block.woff2": blockFont(BLOCKS[0]),
    "art/tiny.fnt": TINY_FONT,
    "art/tiny 0.png": picture("ggggg", "ggggg", "ggggg"),
    "art/tiny&1.png": picture("rr", "rr"),
  });
  expect(await tickloom("build")).toEqual(built);
  const { page } = await openBuilt(dist);
  const corners = async () => {
    const { at, width } = await pixelsOf(page);
    return [at(20, 20), at(width - 20, 200)].join(" ");
  };
  await expect.poll(corners).toBe("0,0,255 0,255,0");
});

test("a build that cannot be made says why, and leaves the last one be", async () => {
  const { folder, dist, tickloom } = await project({ "dist/index.html": "the last build" });
  async function refusal(files: Record<string, string | object>, ...args: string[]) {
    write(folder, files);
    const { status, output } = await tickloom("build", ...args);
    expect([status, readdirSync(dist)]).toEqual([1, ["index.html"]]);
    return output;
  }
  expect(await refusal({})).toContain("has no *.demo.json and no index.html");
  expect(await refusal({ "a.demo.json": demo() })).toContain("there is no file main.scene.json");
  expect(await refusal({ "b.demo.json": demo() })).toContain("a.demo.json, b.demo.json");
  const misspelt = { "main.scene.json": { entities: [{ components: { Positon: {} } }] } };
  expect(await refusal(misspelt, "b.demo.json")).toMatch(
    /^main.scene.json:1:\d+: .*Did you mean "Position"\?$/m,
  );
});

test("a build holds the files and plugins of every LDtk level, and walks into one", async () => {
  const gate = ldtk.level("Gate", [ldtk.entities([ldtk.entity("Hero", 40, 0)])]);
  const __bgPos = { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 1, 1] };
  const cave = ldtk.level("Cave", [], {
    bgRelPath: "moss.png",
    bgPos: "Repeat",
    __bgPos,
    pxWid: 1e4,
    pxHei: 1e4,
  });
  const head = { ...cave, layerInstances: null, externalRelPath: "world/Cave.ldtkl" };
  const walks = { Traveller: {}, Velocity: { x: 60 }, Body: {}, Collider: {} };
  const { folder, dist, tickloom } = await project({
    "mine.demo.json": demo(),
    "main.scene.json": {
      plugins: ["collision", "ldtk"],
      prefabs: { hero: { components: walks } },
      ldtk: "world.ldtk",
      entities: [],
    },
    "world.ldtk": ldtk.project([gate, head]),
    "world/Cave.ldtkl": cave,
  });
  const moss = new PNG({ width: 1, height: 1 });
  moss.data.set([0, 255, 0, 255]);
  writeFileSync(join(folder, "moss.png"), PNG.sync.write(moss));
  expect(await tickloom("build")).toEqual(built);
  const { page } = await openBuilt(dist);
  const middle = async () => {
    const { at, width, height } = await pixelsOf(page);
    return at(width / 2, height / 2);
  };
  await expect.poll(middle).toEqual([0, 255, 0]);
});
