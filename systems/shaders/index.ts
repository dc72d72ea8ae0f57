import { definePlugin, defineSceneKey, z } from "tickloom";
import { Shader, Shaders } from "tickloom/components/shaders";
import { readShader } from "./source.ts";

/** `"shaders": { "dissolve": "./dissolve.frag" }` gives a name for `Shader` to use. */
const shadersKey = defineSceneKey(
  "shaders",
  z.record(z.string(), z.string()),
  async (files, scene) => {
    for (const [name, path] of Object.entries(files)) {
      const place = scene.place.at(name);
      const shader = await readShader(scene, path, place, "drawable");
      if (shader) scene.addRow(Shaders, name, shader, place);
    }
  },
);

/** A game's own fragment shaders on its drawables. */
export const shaders = definePlugin({
  name: "shaders",
  components: [Shader],
  tables: [Shaders],
  sceneKeys: [shadersKey],
});
