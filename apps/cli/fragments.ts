import { FileError, readScene, type Scene, type SceneHost } from "tickloom";

/**
 * Reads the other levels that a scene offers, and gives a warning for each that would not load.
 * That is no error, since the game may never go there.
 */
export async function readFragments(
  { path, fragment, fragments }: Scene,
  host: SceneHost,
  onRead: (scene: Scene) => void = () => {},
): Promise<string[]> {
  const warnings: string[] = [];
  for (const name of fragment === undefined ? fragments : []) {
    try {
      onRead(await readScene(`${path}#${name}`, host));
    } catch (thrown) {
      if (!(thrown instanceof FileError)) throw thrown;
      warnings.push(`warning: ${path} cannot go to "#${name}".\n${thrown.message}`);
    }
  }
  return warnings;
}
