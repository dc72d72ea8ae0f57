import { resolve } from "node:path";
import { build, type Plugin } from "vite";
import { expect, test } from "vitest";
import { tickloom } from "../../../apps/vite/index.ts";
import { workbench } from "../../../apps/vite/workbench.ts";
import repository from "../../../vite.config.ts";

test("the development server listens on localhost only", () => {
  expect(repository.server?.host).toBe("localhost");
});

test("a built game holds nothing of the workbench, even with its plugin in the configuration", async () => {
  const modules: string[] = [];
  const list: Plugin = { name: "list", moduleParsed: ({ id }) => void modules.push(id) };
  await build({
    root: resolve("tests/browser/demos-fixture"),
    configFile: false,
    logLevel: "silent",
    plugins: [
      tickloom({ scenes: ["tally.scene.json"] }),
      workbench({ entry: "/apps/workbench/index.ts" }),
      list,
    ],
    resolve: repository.resolve,
    build: { write: false, minify: false },
  });
  expect(modules).toContainEqual(expect.stringContaining("io/browser/mount.ts"));
  const paths = modules.map((id) => id.replace(resolve(), ""));
  expect(paths.filter((path) => /workbench|codemirror|preact|uplot/.test(path))).toEqual([]);
});
