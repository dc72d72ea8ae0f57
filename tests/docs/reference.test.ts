// `npm run reference` writes these pages afresh.
import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { describedIn } from "./reference/comments.ts";
import { type Definition, section } from "./reference/page.ts";

const LISTED = ["sceneKeys", "components", "resources", "lists", "tables", "events", "commands"];
const NOTICE =
  "<!-- Made from the definitions by `npm run reference`. Edit their comments instead. -->";

const modules = import.meta.glob<object>("../../{components,systems}/*/index.ts", { eager: true });
const definitions = new Map<string, Definition>();
for (const exported of Object.values(modules).flatMap(Object.values)) {
  const listed =
    exported?.kind === "plugin" ? LISTED.flatMap((key) => exported[key] ?? []) : [exported];
  for (const it of listed)
    definitions.set(`${it?.kind} ${it?.name}`.replace("scene key", "scenekey"), it);
}

const names = new Set([...readdirSync("components"), ...readdirSync("systems")].sort());
const pages = [...names].flatMap((name) => {
  const folders = [`components/${name}`, `systems/${name}`].filter(existsSync);
  const sections = [...describedIn(folders)].flatMap(([title, described]) => {
    const key = title
      .replace("Behaviour ", "Component ")
      .replace(/^\w+/, (kind) => kind.toLowerCase());
    const definition = definitions.get(key);
    return definition ? [{ definition, text: section(definition, described) }] : [];
  });
  return sections.length > 0 ? [{ name, sections }] : [];
});

test.each(pages)("the reference for $name is current", async ({ name, sections }) => {
  const page = [NOTICE, `# Reference: ${name}`, ...sections.map(({ text }) => text)].join("\n\n");
  await expect(`${page}\n`).toMatchFileSnapshot(`../../docs/reference/${name}.md`);
});

test("the reference's index is current", async () => {
  const rows = pages.map(({ name, sections }) => {
    const defined = sections.map(({ definition }) => definition.name);
    return `| [${name}](${name}.md) | ${defined.join(", ")} |`;
  });
  const page = [
    `${NOTICE}\n\n# Reference\n`,
    "What each built-in plugin defines. For the file itself, see [Scene files](../scenes.md), and for the",
    "kinds of field, [Concepts](../concepts.md#fields).\n",
    "| page | defines |\n|---|---|",
    ...rows,
  ];
  await expect(`${page.join("\n")}\n`).toMatchFileSnapshot("../../docs/reference/README.md");
});

test("the reference leaves out no definition", () => {
  const shown = new Set(pages.flatMap(({ sections }) => sections.map((it) => it.definition)));
  const kinds = /^(scenekey|component|resource|list|table|event|command) /;
  const missing = [...definitions].filter(([key, it]) => kinds.test(key) && !shown.has(it));
  expect(missing.map(([key]) => key)).toEqual([]);
});
