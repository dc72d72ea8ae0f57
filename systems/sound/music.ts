import type { World } from "tickloom";
import { type Cue, MUSIC_ROW, MusicLayers } from "./tables.ts";

/** The layers of the scene's music whose conditions the world's resources meet. */
export function playingMusic(world: World): Cue[] {
  const music = world.table(MusicLayers);
  if (!music.has(MUSIC_ROW)) return [];
  return music
    .get(MUSIC_ROW)
    .filter(({ when }) => Object.keys(when).every((name) => holds(world, name, when[name])));
}

function holds(world: World, name: string, values: readonly unknown[]): boolean {
  const dot = name.lastIndexOf(".");
  const resource = world.scene.catalogue.resources.get(name.slice(0, dot));
  return resource !== undefined && values.includes(world.resource(resource)[name.slice(dot + 1)]);
}
