// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { expect, test } from "vitest";
import { PLACEHOLDER, pathsInCalls } from "../../../apps/vite/paths-in-calls.ts";

test.each([
  ["a.ts", 'world?.loadScene(\n  /* next */ "two.json" as Path)', ["two.json"]],
  ["a.ts", 'world.loadScene(won ? "end.json" : "again.json")', ["end.json", "again.json"]],
  ["a.ts", "stage.assetUrl(`art/${names[`${a}`]}.png`)", [`art/${PLACEHOLDER}.png`]],
  ["a.ts", "stage.assetUrl('bo\\'s.png')", ["bo's.png"]],
  ["a.ts", '// world.loadScene("old.json")\nlog(\'.assetUrl("a.png")\')', []],
  ["a.ts", "world.loadScene(next); world.loadScene()", []],
  ["a.ts", 'transitionTo(world, "cave.json", { colour: "#000" })', ["cave.json"]],
  ["a.tsx", '<img src={stage.assetUrl("icons.svg" + id)} />', ["icons.svg"]],
  ["a.js", '<img src={stage.assetUrl("a.png")} />', ["a.png"]],
  ["a.vue", `<img :src="stage.assetUrl('a (1).png')"> :)`, ["a (1).png"]],
  ["a.svelte", '<script>world.loadScene("b.json", f())</script>', ["b.json"]],
])("in %s, %s names %j", (file, code, paths) => {
  expect(pathsInCalls(file, code).map(([, path]) => path)).toEqual(paths);
});
