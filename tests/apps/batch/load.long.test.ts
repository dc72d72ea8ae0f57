import { readScene } from "tickloom";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { loadEnvironment } from "../../../apps/batch/load.ts";

test.each([
  ["scenes/maze/classic.scene.json", "classic.scene.json: it is a scene, not an environment."],
  ["scenes/maze/levels/orchard.scene.ts", "orchard.scene.ts: it is a scene, not an environment."],
  ["scenes/maze/maze.demo.json", "maze.demo.json: it is not a file of code."],
  ["tests/releases/0.1.0/battle.recording", "battle.recording: it is not a file of code."],
  ["scenes/maze", "scenes/maze: cannot be loaded: it is a folder, not a file. Give a TypeScript"],
  ["scenes/maze/environment", "environment: cannot be loaded: no such file."],
  ["tests/io/environments/race.ts", "from defineEnvironment. It has no default export."],
  ["tests/apps/batch/named.ts", 'from defineEnvironment. Add "export default running;".'],
  ["", "the path of its file"],
  [{ scene: "game.scene.json" }, "the path of its file"],
])("%j is refused as an environment, with the cause", async (file, words) => {
  await expect(loadEnvironment(file as string)).rejects.toThrow(words);
});

test("an environment is refused as a scene", async () => {
  await expect(readScene("scenes/maze/environment.ts", nodeHost)).rejects.toThrow(
    'it is an environment, not a scene. Give the file of its "scene".',
  );
});
