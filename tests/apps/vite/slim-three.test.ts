import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build, normalizePath, type Rolldown } from "vite";
import { afterAll, expect, test } from "vitest";
import { declaredBy, findDeadCode } from "../../../apps/vite/dead-code.ts";
import { slimThree } from "../../../apps/vite/slim-three.ts";
import { applyEdits, nodesIn, parseModule } from "../../../apps/vite/syntax.ts";
import { replace3d } from "../../../apps/vite/three-in-3d.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "tickloom-slim-")));
afterAll(() => rmSync(root, { recursive: true }));

const LIBRARY = `
  function glint() { return "glint"; }
  class Gem { constructor() { this.isGem = true; } }
  class Track {}
  Track.prototype.kind = "number";
  class Pen {
    constructor() { this.lift = function () { return "lift"; }; }
    draw(thing) { if (thing.isGem === true && thing) return glint(); else return this.plain(); }
    plain() { return "plain"; }
    erase() { return "erase"; }
    toJSON() { return "json"; }
    toString() { return "pen"; }
  }`;

function slimmed(user: string) {
  const dead = findDeadCode(parseModule(LIBRARY).body, [parseModule(user)], new Set(["isGem"]));
  return applyEdits(LIBRARY, dead);
}

test("what nothing reaches is left out, and the rest keeps its lines", () => {
  const code = slimmed("new Pen().draw({})");
  for (const gone of ["glint", "class Gem", "Track", "lift", "erase"]) {
    expect(code).not.toContain(gone);
  }
  expect(code.indexOf("toString")).toBe(LIBRARY.indexOf("toString"));
  expect(code.split("\n")).toHaveLength(LIBRARY.split("\n").length);
});

test("a user's own toJSON does not keep the library's", () => {
  expect(slimmed("new Pen().draw({ toJSON() {} }.toJSON())")).not.toContain("json");
});

test("a stand-in for an inner statement takes with it what only that used", () => {
  const library = `
    function shine() { return "shine"; }
    function lamp() { function light() { return shine(); } return light(); }`;
  const program = parseModule(library);
  const light = nodesIn(program).find((node) => declaredBy(node) === "light");
  const standIns = new Map([[light, 'function light() { return "dark"; }']]);
  const edits = findDeadCode(program.body, [parseModule("lamp()")], new Set(), standIns);
  const code = applyEdits(library, edits);
  expect(code).not.toContain("shine");
  expect(Function(`${code}; return lamp();`)()).toBe("dark");
});

test.each([
  ["new Pen().draw({})", "plain"],
  ["new Pen().draw(new Gem())", "glint"],
  ["new Pen().draw({ isGem: true })", "glint"],
  ["new Pen().lift()", "lift"],
  ['new Pen()["erase"]()', "erase"],
  ["(({ erase }) => erase())(new Pen())", "erase"],
  ["String(new Pen())", "pen"],
  ["new Track().kind", "number"],
])("%s still gives %s", (user, result) => {
  expect(Function(`${slimmed(user)}; return ${user};`)()).toBe(result);
});

test.each([
  ['import { WebGLRenderTarget, AdditiveBlending } from "three"; new Mesh(shape, brush)', true],
  ['import { ShaderMaterial as Brush } from "three"', false],
  ['import * as all from "three"', false],
  ['export { ShaderMaterial } from "three"', false],
  ['import("three")', false],
  ["new Mesh(shape)", false],
  ["scene.background = sky", false],
  ["new WebGLRenderer({ outputBufferType })", false],
  ["renderer.shadowMap.enabled = true", false],
  ["geometry.morphAttributes.position = [shape]", false],
])("with %s, the parts for 3D are replaced: %s", (importer, isReplaced) => {
  const three = parseModule(
    "var ShaderChunk = {}; class ShaderMaterial {} class WebGLRenderTarget {} var AdditiveBlending = 2;",
  );
  expect(replace3d(three.body, [parseModule(importer)]).length > 0).toBe(isReplaced);
});

async function bundleOf(game: string) {
  mkdirSync(join(root, "engine"), { recursive: true });
  writeFileSync(
    join(root, "engine/index.js"),
    'import { WebGLRenderer } from "three"; new WebGLRenderer().render();',
  );
  writeFileSync(join(root, "game.js"), `import "./engine/index.js"; ${game}`);
  const { output } = (await build({
    root,
    configFile: false,
    logLevel: "error",
    plugins: [slimThree(normalizePath(join(root, "engine")))],
    resolve: { alias: { three: resolve("node_modules/three/build/three.module.js") } },
    build: { write: false, rolldownOptions: { input: join(root, "game.js") } },
  })) as Rolldown.RolldownOutput;
  const has = (text: string) => output[0].code.includes(text);
  const shaders = ["#define RECIPROCAL_PI", "#define USE_FOG", "morphTargetBaseInfluence"].map(has);
  expect(new Set(shaders).size).toBe(1);
  return { shaders: shaders[0], targets: has("readRenderTargetPixels") };
}

test.each([
  ["", { shaders: false, targets: false }],
  ['gl.readRenderTargetPixels("#include <common>")', { shaders: true, targets: true }],
  ['import { Color } from "three"; new Color()', { shaders: true, targets: true }],
])("a build of the game `%s` holds %o", async (game, held) => {
  expect(await bundleOf(game)).toEqual(held);
});
