import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";

const CODE = ["docs", "tests", "scenes", "apps", "systems", "components", "bench"];

const filesIn = (folder: string, pattern: RegExp) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
const read = (path: string) => readFileSync(path, "utf8");

/** Without what an excerpt may change: comments, layout, and the formatter's trailing commas. */
const essence = (code: string) =>
  code
    .replace(/(^|\s)\/\/ .*|\/\*\*.*?\*\//g, "")
    .replace(/\s+/g, "")
    .replace(/,(?=[)\]}])/g, "");

const sources = CODE.flatMap((folder) => filesIn(folder, /\.tsx?$/))
  .map(read)
  .map(essence);

const anchorsOf = (page: string) =>
  Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .trim()
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const pages = filesIn("docs", /\.md$/);

describe.each(["README.md", ...pages])("%s", (page) => {
  test("links only to what exists", () => {
    const prose = read(page).replace(/```.*?```|`.*?`/gs, "");
    const links = Array.from(prose.matchAll(/\]\((?!https?:)(.*?)\)/g), ([, link]) => link);
    const broken = links.filter((link) => {
      const [path, anchor] = link.split("#");
      const file = path ? join(dirname(page), path) : page;
      return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  // The API reference shows declarations, which the package's tests generate and compare.
  if (dirname(page) === join("docs", "api")) return;

  test("shows only TypeScript that stands in a game, an example or a test", () => {
    const blocks = Array.from(read(page).matchAll(/^```ts\r?\n(.*?)^```/gms), ([, code]) => code);
    // An excerpt may bring its imports along from the top of its file.
    const strays = blocks.filter((code) => {
      const excerpt = essence(code.replace(/^import [^;]*;/gm, ""));
      return !sources.some((source) => source.includes(excerpt));
    });
    expect(strays).toEqual([]);
  });
});
