import { compileScene } from "./compile.ts";
import type { SceneData, SceneSource } from "./data.ts";
import { readSource } from "./documents.ts";
import type { SceneHost } from "./host.ts";
import { resolvePath } from "./paths.ts";
import { Problems } from "./problems.ts";
import type { Scene } from "./scene.ts";

/** What a scene given as data is called in messages. Its paths are relative to the host's root. */
const IN_CODE = "(scene)";

/** The scenes of one game. Each is read once, so that loading it again or rewinding never waits. */
export class SceneLibrary {
  /** By path, or by the very object that was given as data. */
  readonly scenes = new Map<SceneSource, Scene>();

  constructor(readonly host: SceneHost) {}

  /** The scene, if it has been read. A path is relative to the scene `from`. */
  peek(source: SceneSource, from?: Scene): Scene | undefined {
    return this.scenes.get(keyOf(source, from));
  }

  async read(source: SceneSource, from?: Scene): Promise<Scene> {
    const key = keyOf(source, from);
    const scene = this.scenes.get(key) ?? (await this.#compile(key, from));
    // Two engines may have asked at once; both get the one that arrived first.
    if (!this.scenes.has(key)) this.scenes.set(key, scene);
    return this.scenes.get(key) as Scene;
  }

  async #compile(key: string | SceneData, from: Scene | undefined): Promise<Scene> {
    const problems = new Problems();
    const source =
      typeof key === "string"
        ? await readSource(this.host, key, problems)
        : { file: resolvePath(from?.path ?? "", IN_CODE), value: key };
    return compileScene(this, source, problems);
  }
}

function keyOf(source: SceneSource, from: Scene | undefined): SceneSource {
  return typeof source === "string" ? resolvePath(from?.path ?? "", source) : source;
}

/** Reads and checks a scene. If it is invalid, rejects with a `FileError` that has every problem. */
export function readScene(source: SceneSource, host: SceneHost = {}): Promise<Scene> {
  return new SceneLibrary(host).read(source);
}
