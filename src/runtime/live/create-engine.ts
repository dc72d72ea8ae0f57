import type { SceneSource } from "../../scene/data.ts";
import type { SceneHost } from "../../scene/host.ts";
import { readScene } from "../../scene/library.ts";
import { Engine, type EngineOptions } from "./engine.ts";

/** Reads a scene and loads it. To run one scene many times, use `readScene` and `new Engine`. */
export async function createEngine(
  scene: SceneSource,
  { host, ...options }: EngineOptions & { readonly host?: SceneHost } = {},
): Promise<Engine> {
  const engine = new Engine(await readScene(scene, host), options);
  // The first scene may have gone straight on to another.
  await engine.advance(0);
  return engine;
}
