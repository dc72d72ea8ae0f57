import { Engine, type EngineOptions } from "../../runtime/live/engine.ts";
import type { SceneHost } from "../../scene/host.ts";
import { pack, unpack } from "./container.ts";
import { WorldReader } from "./read-world.ts";
import { storedWorld } from "./schemas.ts";
import { confinedLibrary, openScene } from "./stored-scene.ts";
import { writeWorld } from "./write-world.ts";

/** How to open a file, and the options of the engine that goes on from it. */
export interface OpenOptions extends Omit<EngineOptions, "seed"> {
  /** Supplies the plugins that the file names. Code is imported only from below the host's root. */
  readonly host?: SceneHost;
  /** What errors call the file. */
  readonly file?: string;
}

/** An engine in a saved state. */
export interface OpenedSave {
  readonly engine: Engine;
  /** What the save holds that today's definitions have no place for, a line each. */
  readonly unplaced: readonly string[];
}

/** The whole state of the world, with its scene, as the bytes of a file. */
export function saveGame(engine: Engine): Uint8Array {
  if (engine.status === "failed")
    throw new Error("Cannot save a world whose tick failed half way.");
  const { stored, binary } = writeWorld(engine.world, engine.simulation.options.seed);
  return pack("save", stored, binary, storedWorld);
}

/** A new engine that goes on from a save. Rejects with a `FileError` if the file cannot be used. */
export async function openGame(
  bytes: Uint8Array,
  { host = {}, file = "save", ...options }: OpenOptions = {},
): Promise<OpenedSave> {
  const { content, binary } = unpack("save", file, bytes, storedWorld);
  const unplaced: string[] = [];
  const scene = await openScene(content.scene, confinedLibrary(host), file, unplaced);
  const seeded = { ...options, seed: content.seed };
  const world = new WorldReader(file, content, binary, unplaced, scene, seeded).read();
  return { engine: new Engine(scene, seeded, world), unplaced };
}

/** Puts a running engine into a saved state. If that rejects, the engine is as it was. */
export async function loadGame(
  engine: Engine,
  bytes: Uint8Array,
  file = "save",
): Promise<OpenedSave> {
  const { content, binary } = unpack("save", file, bytes, storedWorld);
  const { simulation } = engine;
  const present = engine.world.scene;
  const library = confinedLibrary(present.library.host);
  for (const [key, scene] of present.library.scenes) library.scenes.set(key, scene);
  const unplaced: string[] = [];
  const atHand = [present, ...library.scenes.values()];
  const scene = await openScene(content.scene, library, file, unplaced, atHand);
  const options = { ...simulation.options, seed: content.seed };
  const world = new WorldReader(file, content, binary, unplaced, scene, options).read();

  simulation.options = options;
  simulation.adopt(world);
  engine.startOver();
  return { engine, unplaced };
}
