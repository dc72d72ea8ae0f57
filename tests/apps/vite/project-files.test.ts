import { createHash } from "node:crypto";
import fs from "node:fs";
import { request } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createServer, type ViteDevServer } from "vite";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { projectFiles } from "../../../apps/vite/project-files.ts";

const folder = fs.mkdtempSync(join(tmpdir(), "tickloom-save-"));
const root = join(folder, "game");
const INCLUDES = ["./parts/облик.json", "../outside.json", "package.json", "linked.json"];
const FILES: Record<string, string> = {
  "main.scene.json": `\ufeff{ // the scene\r\n "include": ${JSON.stringify(INCLUDES)}, }`,
  "code.scene.ts": "export default { include: ['./prefabs.json'] };",
  "parts/облик.json": '{ "include": ["..\\\\deep.json"] }',
  ...Object.fromEntries(
    [
      ...["deep.json", "prefabs.json", "scores.json", "package.json", "rules.ts"],
      ...["node_modules/x/a.scene.json", ".git/a.scene.json"],
      ...["../outside.json", "../outside.scene.json", "../game-2/a.scene.json"],
    ].map((path) => [path, "{}"]),
  ),
};
const read = (path: string) => fs.readFileSync(join(root, path), "utf8");
const everything = () => Object.fromEntries(Object.keys(FILES).map((path) => [path, read(path)]));
let server: ViteDevServer;

beforeAll(async () => {
  fs.mkdirSync(root);
  fs.symlinkSync(join(folder, "outside.json"), join(root, "linked.json"));
  fs.symlinkSync(join(folder, "outside.scene.json"), join(root, "linked.scene.json"));
  fs.symlinkSync(join(folder, "game-2"), join(root, "elsewhere"));
  fs.symlinkSync("rules.ts", join(root, "rules.scene.json"));
  fs.symlinkSync("main.scene.json", join(root, "alias.scene.json"));
  server = await createServer({
    root,
    configFile: false,
    logLevel: "silent",
    plugins: [projectFiles()],
    server: { host: "localhost", port: 0, hmr: false, watch: null, allowedHosts: true },
  });
  await server.listen();
});
beforeEach(() => {
  for (const [path, text] of Object.entries(FILES)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.rmSync(join(root, path), { force: true });
    fs.writeFileSync(join(root, path), text);
  }
});
afterAll(async () => {
  await server.close();
  fs.rmSync(folder, { recursive: true });
});

/** Gives the status. */
function save(
  path: string,
  { scene = "main.scene.json", text = "new", base = FILES[path] ?? "{}", headers = {} } = {},
) {
  const { port } = (server.httpServer?.address() ?? {}) as AddressInfo;
  const url = `http://localhost:${port}/@tickloom/files?${new URLSearchParams({ scene, path })}`;
  const hash = createHash("sha256").update(base).digest("hex");
  const all = { origin: `http://localhost:${port}`, "if-match": `"${hash}"`, ...headers };
  return new Promise<number | undefined>((resolve, reject) => {
    request(url, { method: "PUT", headers: all, agent: false }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on("error", reject)
      .end(text);
  });
}

test.each([
  ["main.scene.json", "main.scene.json"],
  ["parts/облик.json", "main.scene.json"],
  ["deep.json", "main.scene.json"],
  ["prefabs.json", "code.scene.ts"],
])("saves %s byte for byte", async (path, scene) => {
  const text = '\ufeff{ "name": "é🌲" }\r\n';
  expect(await save(path, { scene, text })).toBe(200);
  expect(everything()).toEqual({ ...FILES, [path]: text });
});

test.each([
  ...["../outside.scene.json", "../outside.json", "../game-2/a.scene.json", "OUTSIDE"],
  ...["linked.scene.json", "linked.json", "elsewhere/a.scene.json", "rules.scene.json"],
  ...["node_modules/x/a.scene.json", ".git/a.scene.json", "new.scene.json", "a\0.scene.json"],
  ...["scores.json", "package.json", "rules.ts", "code.scene.ts", "parts"],
])("refuses %j", async (name) => {
  const path = name === "OUTSIDE" ? join(folder, "outside.scene.json") : name;
  expect(await save(path)).toBe(403);
  expect(await save(path, { scene: path })).toBe(403);
  expect(everything()).toEqual(FILES);
});

test.each([
  [{ origin: "http://localhost:1" }, 403],
  [{ origin: "null" }, 403],
  [{ origin: "" }, 403],
  [{ host: "game.example", origin: "http://game.example" }, 403],
  [{ "if-match": "" }, 400],
  [{ "if-match": "*" }, 412],
  [{ "content-length": String(33 * 2 ** 20) }, 413],
])("refuses a request with %j", async (headers, status) => {
  expect(await save("deep.json", { headers })).toBe(status);
  expect(everything()).toEqual(FILES);
});

test("of two saves from the same text only one is written, and no draft is left", async () => {
  const before = fs.readdirSync(root);
  const statuses = await Promise.all(["a", "b"].map((text) => save("deep.json", { text })));
  expect(statuses.toSorted()).toEqual([200, 412]);
  expect(read("deep.json")).toBe(statuses[0] === 200 ? "a" : "b");
  expect(fs.readdirSync(root)).toEqual(before);
});

test("a save replaces the file whole, and keeps its mode and the links to it", async () => {
  const file = join(root, "main.scene.json");
  fs.chmodSync(file, 0o640);
  const reader = fs.openSync(file, "r");
  expect(await save("alias.scene.json", { base: FILES["main.scene.json"] })).toBe(200);
  expect(fs.readFileSync(reader, "utf8")).toBe(FILES["main.scene.json"]);
  fs.closeSync(reader);
  expect([read("main.scene.json"), fs.statSync(file).mode & 0o777]).toEqual(["new", 0o640]);
  expect(fs.lstatSync(join(root, "alias.scene.json")).isSymbolicLink()).toBe(true);

  fs.chmodSync(file, 0o444);
  expect(await save("main.scene.json", { base: "new", text: "newer" })).toBe(403);
});
