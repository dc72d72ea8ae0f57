import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { attempt, project, readAll, run, scratch, starter, tarball } from "./installed.ts";

const tool = (name: string) => resolve("node_modules/.bin", name);

/** Such as `systems/collision`. */
const SUBPATHS = globSync("{components,systems,io}/*/index.ts").map((file) =>
  file.replace("/index.ts", ""),
);

test("publint finds nothing, not even a suggestion", async () => {
  expect(await run(scratch, tool("publint"), "run", await tarball(), "--strict")).toContain(
    "All good",
  );
});

test("every entry has the right types for Node and for bundlers", async () => {
  const entries = [".", "batch", "vite", ...SUBPATHS];
  const args = [await tarball(), "--profile", "esm-only", "--entrypoints", ...entries];
  expect(await run(scratch, tool("attw"), ...args)).toContain("tickloom/systems/collision");
});

test("the types are whole without their internal members, and know a kernel", async () => {
  const { bin } = await project({
    "tsconfig.json": {
      compilerOptions: { module: "nodenext", strict: true, noEmit: true, types: [] },
    },
    "use.ts": `
      ${SUBPATHS.map((path) => `import "tickloom/${path}";`).join("\n")}
      import { createEngine } from "tickloom";
      import wasm from "./mine.as.ts?kernel";
      const engine = await createEngine({ entities: [] });
      export const sum: number = engine.world.tick + wasm.length;
      // @ts-expect-error
      engine.simulation;
      // @ts-expect-error
      engine.world.state;`,
  });
  expect(await bin("tsc")()).toEqual({ status: 0, output: "" });
  const types = readAll(join(await starter("tarball"), "node_modules/tickloom/dist/types"));
  expect(Object.keys(types).filter((path) => types[path].includes("@internal"))).toEqual([]);
});

test("three.js is a peer, and headless use never loads it", async () => {
  const installed = join(await starter("tarball"), "node_modules/tickloom");
  const manifest = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  expect(manifest.peerDependencies).toHaveProperty("three");
  expect(manifest.dependencies).not.toHaveProperty("three");

  const headless = SUBPATHS.filter((path) => !/^io\/(browser|render)$/.test(path));
  const { folder } = await project({
    "refuse.js": `export function resolve(name, context, next) {
      if (/^three/.test(name)) throw new Error("three.js was asked for");
      return next(name, context);
    }`,
    "register.js": `import { register } from "node:module"; register("./refuse.js", import.meta.url);`,
    "a.scene.json": {
      plugins: ["ballistics"],
      entities: [{ components: { Position: {}, Circle: {} } }],
    },
    "headless.js": `
      ${headless.map((path) => `import "tickloom/${path}";`).join("\n")}
      import { createEngine } from "tickloom";
      import { nodeHost } from "tickloom/io/node";
      console.log(await (await createEngine("a.scene.json", { host: nodeHost })).advance(5));`,
    "drawing.js": `import "tickloom/io/render";`,
  });
  const node = (...args: string[]) => attempt(folder, "node", "--import", "./register.js", ...args);
  expect(await node("headless.js")).toEqual({ status: 0, output: "5\n" });
  const cli = join(installed, "dist/cli.js");
  expect(await node(cli, "run", "a.scene.json", "--ticks", "5")).toMatchObject({ status: 0 });
  expect((await node("drawing.js")).output).toContain("three.js was asked for");
});
