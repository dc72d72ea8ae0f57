import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { identifyGame } from "tickloom/vite";
import { beforeAll, expect, test } from "vitest";
import { version } from "../../../package.json" with { type: "json" };

const GAME = {
  "scenes/game.scene.json": `{
    "$schema": "../scene.schema.json", // for the editor
    "include": ["./parts/walls.json"],
    "plugins": ["../game/rules.ts"],
    "images": { "ball": "./ball.png" },
    "map": "./maps/pitch.tmx"
  }`,
  "scenes/parts/walls.json": `{ "door": "../cellar.scene.json" }`,
  "scenes/cellar.scene.json": `{ "back": "./game.scene.json" }`,
  "scenes/level-1.scene.ts": `export default { plugins: ["../game/bonus.ts"] };`,
  "scenes/maps/pitch.tmx": `<map><tileset source="grass.tsx"/></map>`,
  "scenes/maps/grass.tsx": `<tileset name="grass"/>`,
  "scenes/ball.png": "a picture",
  "scenes/other.scene.json": "{}",
  "game/rules.ts": `import { definePlugin } from "tickloom";
    import { ease } from "easing";
    import type { Look } from "./view.ts";
    import { speed } from "./speed";
    import { gravity } from "@/gravity.ts";
    import drag from "./drag.as.ts?kernel";
    export * from "./table.json";
    export const next = (world, n) => world.loadScene(\`./level-\${n}.scene.ts\`);`,
  "game/speed.ts": `import "./rules.ts";\nexport const speed = 1;`,
  "game/gravity.ts": "export const gravity = 1;",
  "game/bonus.ts": "export const bonus = 1;",
  "game/drag.as.ts": "export function drag(): void {}",
  "game/table.json": "[1]",
  "game/view.ts": "export type Look = 1;",
  "node_modules/easing/package.json": `{ "name": "easing", "version": "1.0.0" }`,
  "node_modules/easing/index.js": "export const ease = 1;",
};

/** Writes the game to a new folder, with these files in the place of its own. */
async function identityWith(changes: Record<string, string> = {}) {
  const root = mkdtempSync(join(tmpdir(), "tickloom identity "));
  try {
    for (const [path, text] of Object.entries({ ...GAME, ...changes })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    const alias = { "@": join(root, "game") };
    return await identifyGame("scenes/game.scene.json", { root, alias });
  } finally {
    rmSync(root, { recursive: true });
  }
}

let original: string;
beforeAll(async () => {
  original = await identityWith();
});

test("an identity names the engine's version", () => {
  expect(original.split("-")).toEqual([version, expect.stringMatching(/^[0-9a-f]{20}$/)]);
});

test.for(
  [
    ...["game.scene.json", "parts/walls.json", "cellar.scene.json", "level-1.scene.ts"],
    ...["maps/pitch.tmx", "maps/grass.tsx"],
  ]
    .map((path) => `scenes/${path}`)
    .concat(
      ["rules.ts", "speed.ts", "gravity.ts", "bonus.ts", "drag.as.ts", "table.json"].map(
        (path) => `game/${path}`,
      ),
    ),
)("a change to %s makes another game", async (path) => {
  expect(await identityWith({ [path]: `${GAME[path]} ` })).not.toBe(original);
});

test("so does a new level, or another version of a package that the rules import", async () => {
  expect(await identityWith({ "scenes/level-2.scene.ts": "" })).not.toBe(original);
  const manifest = {
    "node_modules/easing/package.json": `{ "name": "easing", "version": "1.1.0" }`,
  };
  expect(await identityWith(manifest)).not.toBe(original);
});

test("views, pictures, schemas and scenes that it never reaches do not count", async () => {
  const paths = ["game/view.ts", "scenes/ball.png", "scene.schema.json", "scenes/other.scene.json"];
  expect(await identityWith(Object.fromEntries(paths.map((path) => [path, "1"])))).toBe(original);
});

test("a checkout on Windows is the same game", async () => {
  const files = Object.entries(GAME)
    .filter(([path]) => !path.startsWith("node_modules"))
    .map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]);
  expect(await identityWith(Object.fromEntries(files))).toBe(original);
});

test("a missing scene is named", async () => {
  await expect(identifyGame("lost.scene.json")).rejects.toThrow("lost.scene.json: no such file.");
});
