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
  await orDispose(engine, () => engine.advance(0));
  return engine;
}

/** For work on an engine that its caller has yet to get, and so could not dispose of. */
export async function orDispose<Result>(
  engine: Engine,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    engine.world.dispose();
    throw error;
  }
}
