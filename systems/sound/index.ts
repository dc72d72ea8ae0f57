import { definePlugin } from "tickloom";
import { musicKey, soundsKey } from "./scene-keys.ts";
import { MusicLayers, SoundCues } from "./tables.ts";

/** Checks and keeps a scene's `"sounds"` and `"music"`. Playing them is up to an IO. */
export const sound = definePlugin({
  name: "sound",
  tables: [SoundCues, MusicLayers],
  sceneKeys: [soundsKey, musicKey],
});
