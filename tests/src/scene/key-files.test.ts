import { definePlugin, defineSceneKey, readScene } from "tickloom";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { hostWith } from "../../support/play.ts";

test("a scene key reports a problem at its place in a file that it read", async () => {
  const key = defineSceneKey("level", z.string(), async (path, scene) => {
    scene
      .parseJson(path, await scene.readFile(path))
      .at("size")
      .report("too large.");
  });
  const plugins = [definePlugin({ name: "levels", sceneKeys: [key] })];
  const host = hostWith({ "one.json": '{\n  "size": 9 }' });
  await expect(readScene({ plugins, level: "one.json", entities: [] }, host)).rejects.toThrow(
    "one.json:2:11: size: too large.",
  );
});

test("a scene key sees the fields that a prefab sets or inherits", async () => {
  const seen: unknown[] = [];
  const key = defineSceneKey("peek", z.string(), (prefab, scene) => {
    seen.push(scene.valuesOf(prefab, Position));
  });
  const prefabs = {
    base: { components: { Position: { x: 1, y: 2 } } },
    heir: { extends: "base", components: { Position: { y: 3 } } },
  };
  const plugins = [definePlugin({ name: "peeks", components: [Position], sceneKeys: [key] })];
  await readScene({ plugins, prefabs, peek: "heir", entities: [] });
  expect(seen).toEqual([{ x: 1, y: 3 }]);
});
