import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { scripts } from "../../package.json";

const DIRECTION = "Imports point one way";
const PUBLIC_ENTRY = "import the engine from";
const GAMES = "Games never import each other";
const THREE = "Only io/render imports three.js";
const LAYERS = ["apps", "scenes", "io", "systems", "components", "src"];
const BROWSER = "also runs in a browser";
const BITS = "different bits";

/** A folder, a line of code planted in it, and words of the error that it must get. */
const VIOLATIONS = [
  ["src/ecs", 'import "../../components/motion/index.ts";', DIRECTION],
  ["src/ecs", 'import "tickloom";', "import by path"],
  ["src/ecs", 'import "tickloom/package.json";', "import by path"],
  ...["src/ecs", "components/motion", "systems/maze", "scenes/swarm"].map((folder) => [
    folder,
    'import "node:fs/promises";',
    BROWSER,
  ]),
  ["systems/grid", 'import "fs";', BROWSER],
  ...LAYERS.flatMap((upper, index) =>
    LAYERS.slice(index + 1).map((lower) => [
      `${lower}/below`,
      `import "../../${upper}/above/index.ts";`,
      DIRECTION,
    ]),
  ),
  ["io/node", 'import "tickloom/vite";', DIRECTION],
  ["systems/grid", 'export type { Game } from "tickloom/io/browser";', DIRECTION],
  ["systems/grid", 'export type A = import("tickloom/io/browser").Game;', DIRECTION],
  ["systems/grid", 'export const a = require("tickloom/io/node");', DIRECTION],
  ["components/motion", 'import "tickloom/systems/ballistics";', DIRECTION],
  ["systems/grid", 'import "tickloom/io/node";', DIRECTION],
  ["systems/grid", 'export const later = import("tickloom/io/node");', DIRECTION],
  ["systems/maze", 'export * from "../../io/node/index.ts";', DIRECTION],
  ["io/audio", 'import "../../scenes/swarm/loom.ts";', DIRECTION],
  ["io/render", 'import "../../apps/cli/main.ts";', DIRECTION],
  ["scenes/swarm", 'import "../../apps/cli/main.ts";', DIRECTION],
  ...[
    "components/motion",
    "systems/grid",
    "io/render",
    "scenes/maze",
    "apps/cli",
    "bench/peers",
  ].map((folder) => [folder, 'import "../../src/ecs/world.ts";', PUBLIC_ENTRY]),
  ["components/battle", 'import "tickloom/components/maze";', GAMES],
  ["systems/football", 'import "tickloom/systems/pingpong";', GAMES],
  ["scenes/pingpong", 'import "../football/view.ts";', GAMES],
  ["scenes/survivor", 'import "../platformer/hero.ts";', GAMES],
  ["scenes/platformer/view", 'import "../../survivor/hero.ts";', GAMES],
  ["scenes/brand-new", 'import "tickloom/systems/maze";', GAMES],
  ["systems/maze", 'import "tickloom/components/brand-new";', GAMES],
  ["bench/peers", 'import "three/webgpu";', THREE],
  ...[
    "src/ecs",
    "components/motion",
    "systems/graphics",
    "io/audio",
    "scenes/swarm",
    "apps/workbench",
  ].map((folder) => [folder, 'import "three";', THREE]),
  ...[
    "src/ecs",
    "components/motion",
    "systems/maze",
    "scenes/swarm",
    "apps/starter/game",
    "docs/examples",
  ].map((folder) => [folder, "export const a = Math.random();", "cannot be replayed"]),
  ...["sin", "cos", "tan", "asin", "atan2", "exp", "pow", "log", "hypot", "cbrt", "tanh"].map(
    (name) => ["systems/grid", `export const a = Math.${name};`, BITS],
  ),
  ["systems/grid", "export const a = (b: number) => b ** 1.5;", BITS],
  ["systems/grid", "export function a(b: number[]) { b[0] **= 2; }", BITS],
  ["systems/grid", "export const { sin } = Math;", "Write Math.name"],
  ["systems/grid", 'export const a = "a".localeCompare("b");', "machine's language"],
  ["systems/grid", "export const a = Date.now();", "global variable Date"],
  ["systems/grid", "export const a = performance.now();", "global variable performance"],
  ["apps/starter/game", "export const a = Date.now();", "global variable Date"],
  ["docs/examples", "export const a = Date.now();", "global variable Date"],
  ["src/ecs", "export const a = document.title;", "global variable document"],
];

const ALLOWED = [
  ["systems/maze", 'import "tickloom";\nimport "tickloom/components/maze";'],
  ["systems/grid", "export const a = Math.sqrt(Math.abs(Math.sign(2 * 3)));"],
  ["io/render", 'import "three";\nexport const a = Math.sin(performance.now()) ** 2;'],
  ["scenes/maze/view", "export const a = Math.random() * window.innerWidth;"],
  ["scenes/maze/view", 'import "three";'],
  ["apps/starter/game/view", "export const a = Math.random() * window.innerWidth;"],
  ["apps/starter/tests", "export const a = Date.now();"],
  ["scenes/brand-new", 'import "tickloom/systems/brand-new";\nimport "tickloom/systems/grid";'],
  ["io/node", 'import "node:fs";'],
  ["apps/cli", 'import "../../scenes/maze/labyrinth.ts";'],
  ["apps/cli", 'import "node:fs";\nimport "tickloom/io/node";'],
];

/** Two modules that import each other by path, and two that do so by the package's names. */
const CYCLES = {
  "src/ecs/egg.ts": 'import "./hen.ts";',
  "src/ecs/hen.ts": 'import "./egg.ts";',
  "systems/egg/index.ts": 'import "tickloom/systems/hen";',
  "systems/hen/index.ts": 'import "tickloom/systems/egg";',
};

const planted = (folder: string, code: string) => {
  const index = [...VIOLATIONS, ...ALLOWED].findIndex((it) => it[0] === folder && it[1] === code);
  return `${folder}/planted-${index}.ts`;
};

let report: string[];
let importsStatus: number | null;
const errorsIn = (file: string) =>
  report.filter((line) => line.replaceAll("\\", "/").includes(file)).join("\n");

beforeAll(() => {
  const root = mkdtempSync(join(tmpdir(), "tickloom-lint-"));
  for (const path of ["biome.json", "lint", "package.json", "tsconfig.json"]) {
    cpSync(path, join(root, path), { recursive: true });
  }
  const files = [...VIOLATIONS, ...ALLOWED].map(([folder, code]) => [planted(folder, code), code]);
  for (const [path, code] of [...files, ...Object.entries(CYCLES)]) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), `${code}\n`);
  }
  for (const game of readdirSync("scenes"))
    mkdirSync(join(root, "scenes", game), { recursive: true });
  const biome = resolve("node_modules/@biomejs/biome/bin/biome");
  const flags = ["--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none"];
  const done = spawnSync(process.execPath, [biome, "lint", ...flags], { cwd: root });
  const imports = spawnSync(process.execPath, [resolve("lint/check-imports.js")], { cwd: root });
  rmSync(root, { recursive: true });
  report = `${done.stdout}`.split("\n").filter((line) => line.startsWith("::error"));
  report.push(...`${imports.stderr}`.split("\n"));
  importsStatus = imports.status;
}, 60_000);

test("a forbidden import fails `npm run lint`", () => {
  expect(scripts.lint).toContain("&& node lint/check-imports.js");
  expect(importsStatus).toBe(1);
});

test.each(VIOLATIONS)("in %s, the linter catches %s", (folder, code, words) => {
  expect(errorsIn(planted(folder, code))).toContain(words);
});

test.each(ALLOWED)("in %s, the linter allows %j", (folder, code) => {
  expect(errorsIn(planted(folder, code))).toBe("");
});

test.each(Object.keys(CYCLES))("the linter catches the cycle through %s", (file) => {
  expect(errorsIn(file)).toContain("noImportCycles");
});
