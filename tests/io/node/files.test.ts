import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { nodeHost, projectHost } from "tickloom/io/node";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { readFileWithin, writeFileAtomically } from "../../../io/node/files.ts";
import { enginePath } from "../../../io/node/paths.ts";

let folder: string;
const at = (path: string) => join(folder, path);

beforeEach(() => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "tickloom-files-")));
});
afterEach(() => rmSync(folder, { recursive: true }));

test("a file at the limit is read, and one a byte over is refused", async () => {
  const limit = 1024 * 1024;
  writeFileSync(at("full"), new Uint8Array(limit));
  writeFileSync(at("over"), new Uint8Array(limit + 1));
  expect((await readFileWithin(at("full"), limit)).length).toBe(limit);
  await expect(readFileWithin(at("over"), limit)).rejects.toThrow("than the limit of 1 MiB.");
});

describe("an atomic write", () => {
  test("makes folders, replaces a file, and leaves nothing else", async () => {
    await writeFileAtomically(at("saves/one"), "first");
    await writeFileAtomically(at("saves/one"), "second");
    expect(readFileSync(at("saves/one"), "utf8")).toBe("second");
    expect(readdirSync(at("saves"))).toEqual(["one"]);
  });

  test("that fails part of the way leaves the old file whole", async () => {
    writeFileSync(at("save"), "old");
    function* failing() {
      yield "half";
      throw new Error("the disk is full");
    }
    await expect(writeFileAtomically(at("save"), failing() as never)).rejects.toThrow("is full");
    expect([readdirSync(folder), readFileSync(at("save"), "utf8")]).toEqual([["save"], "old"]);
  });

  test("goes through a link", async () => {
    writeFileSync(at("real"), "old");
    symlinkSync(at("real"), at("link"));
    await writeFileAtomically(at("link"), "new");
    expect(lstatSync(at("link")).isSymbolicLink()).toBe(true);
    expect(readFileSync(at("real"), "utf8")).toBe("new");
  });

  test("says in plain words why it cannot be done", async () => {
    writeFileSync(at("file"), "");
    mkdirSync(at("folder"));
    await expect(writeFileAtomically(at("folder"), "")).rejects.toThrow(/^it is a folder/);
    await expect(writeFileAtomically(at("file/a"), "")).rejects.toThrow(/^a part of its path/);
  });
});

describe("a project's host", () => {
  const imported: string[] = [];
  const importIn = (project: string, path: string) => {
    const importModule = async (file: string) => ({ count: imported.push(file) });
    return projectHost({ importModule }, at(project)).importModule?.(`${folder}/${path}`);
  };

  beforeEach(() => {
    imported.length = 0;
    for (const name of ["game", "game-two"]) mkdirSync(at(name));
    for (const name of ["game/..own.ts", "game-two/other.ts"]) writeFileSync(at(name), "");
    symlinkSync(at("game-two/other.ts"), at("game/linked.ts"));
    symlinkSync(at("game-two"), at("game/linked"));
    symlinkSync(at("game"), at("shortcut"));
  });

  test("imports the project's code, also when the project is reached by a link", async () => {
    await importIn("game", "game/..own.ts");
    await importIn("shortcut", "shortcut/..own.ts");
    expect(imported).toEqual([at("game/..own.ts"), at("game/..own.ts")]);
  });

  test.each([
    "game-two/other.ts",
    "game/../game-two/other.ts",
    "game/linked.ts",
    "game/linked/other.ts",
  ])("refuses %s", async (path) => {
    await expect(importIn("game", path)).rejects.toThrow("is outside the project");
    expect(imported).toEqual([]);
  });
});

test("a project's host keeps off other computers, unless the project is on one", async () => {
  const asked: string[] = [];
  const mock = { readFile: async (path: string) => new Uint8Array(asked.push(path)) };
  await expect(projectHost(mock, folder).readFile("//nas/share/a.json")).rejects.toThrow(
    "is on another computer",
  );
  await projectHost(mock, "//nas/share").readFile("//nas/share/b.json");
  await projectHost(mock, folder).readFile("../c.json");
  expect(asked).toEqual(["//nas/share/b.json", "../c.json"]);
});

test("TypeScript that plain Node cannot run, and a missing module, say what is wrong", async () => {
  // Vitest leaves what is under node_modules to Node itself.
  mkdirSync(at("node_modules/game"), { recursive: true });
  writeFileSync(at("node_modules/game/main.mjs"), 'import "./rules.ts";');
  writeFileSync(at("node_modules/game/rules.ts"), "export enum Side { West }");
  await expect(nodeHost.importModule(at("node_modules/game/main.mjs"))).rejects.toThrow(
    /rules\.ts.*use "tickloom run" or Vitest, or compile it/,
  );
  await expect(nodeHost.importModule(at("gone.js"))).rejects.toThrow(/^no such file/);
});

test("the engine's paths start at the working directory when they are inside it", () => {
  expect(enginePath(resolve("scenes", "..", "io", "a.json"))).toBe("io/a.json");
  expect(enginePath("../a.json")).toBe(resolve("../a.json").replaceAll("\\", "/"));
});
