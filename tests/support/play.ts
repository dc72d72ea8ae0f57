import { createEngine, type EngineOptions, type SceneHost, type SceneSource } from "tickloom";
import { nodeHost } from "tickloom/io/node";

/** An engine with the built-in plugins, on scene data or on a path from the repository's root. */
export function play(scene: SceneSource, options: EngineOptions = {}) {
  return createEngine(scene, { host: nodeHost, ...options });
}

/** A host with the built-in plugins whose files are these, by path. An object is written as JSON. */
export function hostWith(files: Record<string, string | Uint8Array | object>): SceneHost {
  return {
    ...nodeHost,
    async readFile(path) {
      if (!Object.hasOwn(files, path)) throw new Error("no such file");
      const file = files[path];
      if (file instanceof Uint8Array) return file;
      return new TextEncoder().encode(typeof file === "string" ? file : JSON.stringify(file));
    },
  };
}
