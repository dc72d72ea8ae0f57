import { existsSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { readCatalogue } from "../../../apps/workbench/catalogue.ts";

const demo = (changes = {}) =>
  JSON.stringify({
    title: "A",
    description: "",
    group: "game",
    scene: "./a.scene.json",
    ...changes,
  });

test("a demo is named by its file, and its paths start from its folder", () => {
  const text = `\uFEFF// Saved on Windows\r\n${demo({ view: "../shared/view.ts" })}\r\n`;
  expect(readCatalogue({ "/scenes/a/first.demo.json": text }).demos).toMatchObject([
    { name: "first", scene: "scenes/a/a.scene.json", view: "scenes/shared/view.ts" },
  ]);
});

test("demos go by order, then by title", () => {
  const { demos } = readCatalogue({
    "/b.demo.json": demo({ title: "B" }),
    "/a.demo.json": demo({ title: "A" }),
    "/z.demo.json": demo({ title: "Z", order: 1 }),
  });
  expect(demos.map(({ name }) => name)).toEqual(["z", "a", "b"]);
});

test("a bad file or a name used twice is explained, and spares the other demos", () => {
  const { demos, broken } = readCatalogue({
    "/scenes/a.demo.json": demo(),
    "/scenes/b.demo.json": demo({ group: "gam" }),
    "/scenes/more/a.demo.json": demo(),
  });
  expect(demos).toHaveLength(1);
  expect(broken.get("b")).toMatch(/^scenes\/b.demo.json:1:\d+: group: .*"game"/);
  expect(broken.get("a")).toContain("scenes/a.demo.json has the same name");
});

const { demos, broken } = readCatalogue(
  import.meta.glob("/scenes/**/*.demo.json", { query: "?raw", import: "default", eager: true }),
);

test("every demo of the project is valid and names files that exist", () => {
  expect([...broken.values()]).toEqual([]);
  expect(demos.map(({ name }) => name)).toContain("swarm");
  const paths = demos.flatMap(({ scene, view }) => (view ? [scene, view] : [scene]));
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});

test("every demo of the project has a small picture: npm run pictures", () => {
  const pictures = demos.map(({ picture = "" }) => picture);
  expect(pictures.filter((path) => !existsSync(path))).toEqual([]);
  expect(pictures.filter((path) => statSync(path).size > 80_000)).toEqual([]);
});
