import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";

const DIRECTION = "Imports point one way";
const PUBLIC_ENTRY = "import the engine from";
const GAMES = "Games never import each other";
const THREE = "Only io/render imports three.js";
const BITS = "different bits";

/** A folder, a line of code planted in it, and words of the error that it must get. */
const VIOLATIONS = [
  ["src/ecs", 'import "../../components/motion/index.ts";', DIRECTION],
  ["src/ecs", 'import "tickloom";', "import by path"],
  ["src/ecs", 'import "node:fs";', "also runs in a browser"],
  ["components/motion", 'import "tickloom/systems/ballistics";', DIRECTION],
  ["systems/grid", 'import "tickloom/io/node";', DIRECTION],
  ["systems/grid", 'export const later = import("tickloom/io/node");', DIRECTION],
  ["systems/maze", 'export * from "../../io/node/index.ts";', DIRECTION],
  ["io/audio", 'import "../../scenes/swarm/loom.ts";', DIRECTION],
  ["io/render", 'import "../../apps/cli/main.ts";', DIRECTION],
  ["scenes/swarm", 'import "../../apps/cli/main.ts";', DIRECTION],
  ...["components/motion", "systems/grid", "io/render", "scenes/maze", "apps/cli"].map((folder) => [
    folder,
    'import "../../src/ecs/world.ts";',
    PUBLIC_ENTRY,
  ]),
  ["components/battle", 'import "tickloom/components/maze";', GAMES],
  ["systems/football", 'import "tickloom/systems/pingpong";', GAMES],
  ["scenes/pingpong", 'import "../football/view.ts";', GAMES],
  ...["src/ecs", "systems/graphics", "io/audio", "scenes/swarm", "apps/workbench"].map((folder) => [
    folder,
    'import "three";',
    THREE,
  ]),
  ...["src/ecs", "components/motion", "systems/maze", "scenes/swarm"].map((folder) => [
    folder,
    "export const a = Math.random();",
    "cannot be replayed",
  ]),
  ...["sin", "cos", "tan", "asin", "atan2", "exp", "pow", "log", "hypot", "cbrt", "tanh"].map(
    (name) => ["systems/grid", `export const a = Math.${name};`, BITS],
  ),
  ["systems/grid", "export const a = (b: number) => b ** 1.5;", BITS],
  ["systems/grid", "export function a(b: number[]) { b[0] **= 2; }", BITS],
  ["systems/grid", "export const { sin } = Math;", "Write Math.name"],
  ["systems/grid", 'export const a = "a".localeCompare("b");', "machine's language"],
  ["systems/grid", "export const a = Date.now();", "global variable Date"],
  ["systems/grid", "export const a = performance.now();", "global variable performance"],
  ["src/ecs", "export const a = document.title;", "global variable document"],
];

const ALLOWED = [
  ["systems/maze", 'import "tickloom";\nimport "tickloom/components/maze";'],
  ["systems/grid", "export const a = Math.sqrt(Math.abs(Math.sign(2 * 3)));"],
  ["io/render", 'import "three";\nexport const a = Math.sin(performance.now()) ** 2;'],
  ["scenes/maze/view", "export const a = Math.random() * window.innerWidth;"],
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
const errorsIn = (file: string) =>
  report.filter((line) => line.replaceAll("\\", "/").includes(`${file},`)).join("\n");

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
  const biome = resolve("node_modules/@biomejs/biome/bin/biome");
  const flags = ["--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none"];
  const done = spawnSync(process.execPath, [biome, "lint", ...flags], { cwd: root });
  rmSync(root, { recursive: true });
  report = `${done.stdout}`.split("\n").filter((line) => line.startsWith("::error"));
}, 60_000);

test.each(VIOLATIONS)("in %s, the linter catches %s", (folder, code, words) => {
  expect(errorsIn(planted(folder, code))).toContain(words);
});

test.each(ALLOWED)("in %s, the linter allows %j", (folder, code) => {
  expect(errorsIn(planted(folder, code))).toBe("");
});

test.each(Object.keys(CYCLES))("the linter catches the cycle through %s", (file) => {
  expect(errorsIn(file)).toContain("noImportCycles");
});
