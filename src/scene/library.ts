import { isPlugin } from "../runtime/definitions/plugin.ts";
import { compileScene } from "./compile.ts";
import type { SceneSource } from "./data.ts";
import { readSource } from "./documents.ts";
import type { SceneHost } from "./host.ts";
import { resolvePath } from "./paths.ts";
import { Problems } from "./problems.ts";
import type { Scene } from "./scene.ts";

/** What a scene given as data is called in messages. Its paths are relative to the host's root. */
const IN_CODE = "(scene)";

/** The scenes of one game. Each is read once, so that loading it again or rewinding never waits. */
export class SceneLibrary {
  /** By path or, for a scene given as data, by path and content. */
  readonly scenes = new Map<string, Scene>();

  constructor(readonly host: SceneHost) {}

  /** The scene, if it has been read. A path is relative to the scene `from`. */
  peek(source: SceneSource, from?: Scene): Scene | undefined {
    return this.scenes.get(keyOf(source, from));
  }

  async read(source: SceneSource, from?: Scene): Promise<Scene> {
    const key = keyOf(source, from);
    const scene = this.scenes.get(key) ?? (await this.compile(source, from));
    // Two engines may have asked at once; both get the one that arrived first.
    if (!this.scenes.has(key)) this.scenes.set(key, scene);
    return this.scenes.get(key) as Scene;
  }

  async compile(source: SceneSource, from?: Scene): Promise<Scene> {
    const problems = new Problems();
    const file = pathOf(source, from);
    const read =
      typeof source === "string"
        ? await readSource(this.host, file, problems)
        : { file, value: source };
    return compileScene(this, read, problems);
  }
}

function pathOf(source: SceneSource, from: Scene | undefined): string {
  return resolvePath(from?.path ?? "", typeof source === "string" ? source : IN_CODE);
}

/** By content, since a tick that is run again builds its scene data again. */
function keyOf(source: SceneSource, from: Scene | undefined): string {
  if (typeof source === "string") return pathOf(source, from);
  const content = JSON.stringify(source, (_, part) => (isPlugin(part) ? part.name : part));
  return `${pathOf(source, from)} ${content}`;
}

/** Reads and checks a scene. If it is invalid, rejects with a `FileError` that has every problem. */
export function readScene(source: SceneSource, host: SceneHost = {}): Promise<Scene> {
  const library = new SceneLibrary(host);
  return typeof source === "string" ? library.read(source) : library.compile(source);
}
