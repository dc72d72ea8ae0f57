import { readScene, resolvePath } from "tickloom";
import { expect, test } from "vitest";
import { relativePath } from "../../../src/scene/paths.ts";
import { hostWith } from "../../support/play.ts";

test.each([
  ["", "//nas/share/x.json", "//nas/share/x.json"],
  ["", "\\\\nas\\share\\x.json", "//nas/share/x.json"],
  ["//nas/share/a/x.json", "../b//y.json", "//nas/share/b/y.json"],
  ["//nas/share/x.json", "//other/share/y.json", "//other/share/y.json"],
  ["//nas/share/x.json", "/y.json", "/y.json"],
  ["/a/x.json", "//nas/share/y.json", "//nas/share/y.json"],
  ["//nas/share/x.json", "../../../y.json", "//nas/y.json"],
  ["/a/x.json", "../../y.json", "/y.json"],
  ["C:/a/x.json", "../../y.json", "C:/y.json"],
  ["C:/a/x.json", "D:\\y.json", "D:/y.json"],
  ["a/x.json", "../../y.json", "../y.json"],
  ["x.json", ".//y.json", "y.json"],
])("in %j, %j names %j, and can be written there again", (from, written, path) => {
  expect(resolvePath(from, written)).toBe(path);
  expect(resolvePath(from, relativePath(from, path))).toBe(path);
});

test("a scene on a network share reads its neighbours there", async () => {
  const host = hostWith({
    "//nas/share/x.scene.json": { include: ["./parts/y.json"], entities: [] },
    "//nas/share/parts/y.json": { seed: 7 },
  });
  const { path, seed } = await readScene("//nas/share/x.scene.json", host);
  expect([path, seed]).toEqual(["//nas/share/x.scene.json", 7]);
});
