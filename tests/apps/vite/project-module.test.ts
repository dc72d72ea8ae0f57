import { build, type Plugin } from "vite";
import { expect, test } from "vitest";
import { replaceProjectModule } from "../../../apps/vite/project-module.ts";

/** The codes of the warnings from a build of `main`, in a project that loads `rules` lazily. */
async function warningsOf(main: string) {
  const sources = {
    main: `import { load } from "#tickloom-project"; load(); ${main}`,
    rules: "export const rules = Math.random();",
    menu: "export const menu = Math.random();",
  };
  const files: Plugin = {
    name: "files",
    enforce: "pre",
    resolveId: (id) => (id in sources ? id : undefined),
    load: (id) => sources[id],
  };
  const project = replaceProjectModule(() => `export const load = () => import("rules");`);
  const codes = [];
  await build({
    configFile: false,
    logLevel: "warn",
    plugins: [files, { name: "project", ...project }],
    build: {
      write: false,
      rolldownOptions: {
        input: "main",
        checks: { pluginTimings: false },
        onLog: (_level, { code }) => codes.push(code),
      },
    },
  });
  return codes;
}

test("a view may import the game's rules without a warning", async () => {
  expect(await warningsOf(`import { rules } from "rules"; alert(rules);`)).toEqual([]);
});

test("the game's own needless dynamic import still warns", async () => {
  const main = `import { menu } from "menu"; alert(menu); import("menu").then(alert);`;
  expect(await warningsOf(main)).toEqual(["INEFFECTIVE_DYNAMIC_IMPORT"]);
});
