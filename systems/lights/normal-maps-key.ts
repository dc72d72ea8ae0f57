import { defineSceneKey, messageOf, z } from "tickloom";
import { NormalMaps } from "tickloom/components/lights";
import { imageSize } from "../graphics/image-size.ts";

/** `"normalMaps": { "hero": "./hero-normals.png" }` gives slopes to every frame of the image `hero`. */
export const normalMapsKey = defineSceneKey(
  "normalMaps",
  z.record(z.string(), z.string()),
  async (files, scene) => {
    for (const [name, path] of Object.entries(files)) {
      const place = scene.place.at(name);
      const file = scene.resolve(path);
      try {
        scene.addRow(NormalMaps, name, { file, ...imageSize(await scene.readFile(file)) }, place);
      } catch (thrown) {
        place.report(`cannot read "${scene.fileName(file)}": ${messageOf(thrown)}`);
      }
    }
  },
);
