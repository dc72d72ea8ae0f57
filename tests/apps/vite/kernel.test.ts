import { mkdtempSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build, type Rolldown } from "vite";
import { afterEach, beforeEach, expect, test } from "vitest";
import { kernels } from "../../../apps/vite/kernel.ts";

let root: string;
const write = (name: string, text: string) => writeFileSync(join(root, name), text);

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), "tickloom kernel ")));
  write(
    "main.ts",
    `import wasm from "./sum.as.ts?kernel";
    const env = { memory: new WebAssembly.Memory({ initial: 1 }) };
    globalThis.answer = new WebAssembly.Instance(new WebAssembly.Module(wasm), { env }).exports.run();`,
  );
});
afterEach(() => rmSync(root, { recursive: true }));

/** Bundles the project, and runs it with the language's own globals and no others. */
async function answer(): Promise<number> {
  const [{ output }] = (await build({
    root,
    configFile: false,
    logLevel: "silent",
    cacheDir: "cache",
    plugins: [kernels()],
    build: {
      write: false,
      lib: { entry: "main.ts", formats: ["iife"], name: "game", fileName: "game" },
    },
  })) as Rolldown.RolldownOutput[];
  return runInNewContext(`${output[0].code}; answer`);
}

test("a kernel is compiled again only when one of its files has changed", async () => {
  const cache = join(root, "cache", "tickloom-kernels");
  const cacheEntries = () => readdirSync(cache).map((name) => statSync(join(cache, name)).ino);
  write("size.ts", "\uFEFFexport const SIZE = 20;\r\n");
  write(
    "sum.as.ts",
    `import { SIZE } from "./size.ts";
    export function run(): i32 { return i32x4.extract_lane(i32x4.splat(SIZE + 1), 3); }`,
  );
  expect(await answer()).toBe(21);
  const entries = cacheEntries();
  expect(await answer()).toBe(21);
  expect(cacheEntries()).toEqual(entries);
  write("size.ts", "export const SIZE = 41;");
  expect(await answer()).toBe(42);
});

test("a compile error gives the file, the line and the cause", async () => {
  write("sum.as.ts", "export function run(): i32 {\n  return missing;\n}");
  await expect(answer()).rejects.toThrow(/Cannot find name 'missing'.*sum\.as\.ts\(2,/s);
});

test.each([
  ["static data", "const TABLE: StaticArray<i32> = [1, 2];", "TABLE[id]"],
  ["the heap", "", "i32(heap.alloc(id))"],
])("a kernel that would write %s over the columns is refused", async (_, before, result) => {
  write("sum.as.ts", `${before} export function run(id: i32): i32 { return ${result}; }`);
  await expect(answer()).rejects.toThrow(/no memory of its own/);
});
