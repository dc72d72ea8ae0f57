import { isPlugin } from "../runtime/definitions/plugin.ts";
import { compileScene } from "./compile.ts";
import type { SceneData, SceneSource } from "./data.ts";
import { readSource } from "./documents.ts";
import type { SceneHost } from "./host.ts";
import { resolvePath } from "./paths.ts";
import { fileError, Problems } from "./problems.ts";
import type { Scene } from "./scene.ts";

/** What a scene given as data is called in messages. Its paths are relative to the host's root. */
export const IN_CODE = "(scene)";

/** A scene's file or nothing, a `#`, and a name that is no scene's file. */
const WITH_FRAGMENT = /^(|.*?\.(?:json|m?[jt]s))#(?!.*\.(?:json|m?[jt]s)$)(.+)$/;

/** What a source stands for. `data` is set if there is no file to read. */
interface Request {
  readonly path: string;
  readonly fragment?: string;
  readonly data?: SceneData;
}

/** The scenes of one game. Each is read once, so that loading it again or rewinding never waits. */
export class SceneLibrary {
  /** By address or, for a scene given as data, by address and content. */
  readonly scenes = new Map<string, Scene>();
  /** What scenes were given as, for reading them again with another fragment. */
  readonly #given = new WeakMap<Scene, SceneData>();

  constructor(readonly host: SceneHost) {}

  /** The scene, if it has been read. A path is relative to the scene `from`. */
  peek(source: SceneSource, from?: Scene): Scene | undefined {
    return this.scenes.get(keyOf(this.#request(source, from)));
  }

  async read(source: SceneSource, from?: Scene): Promise<Scene> {
    const key = keyOf(this.#request(source, from));
    const scene = this.scenes.get(key) ?? (await this.compile(source, from));
    // Two engines may have asked at once; both get the one that arrived first.
    if (!this.scenes.has(key)) this.scenes.set(key, scene);
    return this.scenes.get(key) as Scene;
  }

  async compile(source: SceneSource, from?: Scene): Promise<Scene> {
    const problems = new Problems();
    const { path, fragment, data } = this.#request(source, from);
    const read = data ? { file: path, value: data } : await readSource(this.host, path, problems);
    const scene = await compileScene(this, read, problems, { fragment });
    if (fragment !== undefined && scene.fragments.length === 0)
      throw fileError(path, `it has no levels, so "#${fragment}" names nothing.`);
    if (data) this.#given.set(scene, data);
    return scene;
  }

  #request(source: SceneSource, from: Scene | undefined): Request {
    const base = from?.path ?? "";
    if (typeof source !== "string") return { path: resolvePath(base, IN_CODE), data: source };
    const { path, fragment } = splitAddress(source);
    if (path === "" && from) return { path: base, fragment, data: this.#given.get(from) };
    return { path: resolvePath(base, path), fragment };
  }
}

/** A scene's path, with its fragment if it has one. */
export function addressOf({ path, fragment }: Pick<Request, "path" | "fragment">): string {
  return fragment === undefined ? path : `${path}#${fragment}`;
}

function splitAddress(address: string): Request {
  const [, path = address, fragment] = WITH_FRAGMENT.exec(address) ?? [];
  return { path, fragment };
}

/** By content, since a tick that is run again builds its scene data again. */
function keyOf(request: Request): string {
  if (!request.data) return addressOf(request);
  const content = JSON.stringify(request.data, (_, part) => (isPlugin(part) ? part.name : part));
  return `${addressOf(request)} ${content}`;
}

/** Reads and checks a scene. If it is invalid, rejects with a `FileError` that has every problem. */
export function readScene(source: SceneSource, host: SceneHost = {}): Promise<Scene> {
  const library = new SceneLibrary(host);
  return typeof source === "string" ? library.read(source) : library.compile(source);
}
