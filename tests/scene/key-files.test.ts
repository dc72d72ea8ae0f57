import { definePlugin, defineSceneKey, readScene } from "tickloom";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { hostWith } from "../support/play.ts";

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
