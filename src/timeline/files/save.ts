import { Engine, type EngineOptions } from "../../runtime/live/engine.ts";
import type { World, WorldOptions } from "../../runtime/world.ts";
import type { SceneSource } from "../../scene/data.ts";
import type { SceneHost } from "../../scene/host.ts";
import { addressOf } from "../../scene/library.ts";
import { fileError } from "../../scene/problems.ts";
import type { Scene } from "../../scene/scene.ts";
import { messageOf } from "../../text/message.ts";
import { pack, unpack } from "./container.ts";
import { WorldReader } from "./read-world.ts";
import { decodeState } from "./saved-state.ts";
import { type StoredScene, storedWorld } from "./schemas.ts";
import {
  bringUpToDate,
  confinedLibrary,
  isOutsideProject,
  type Opening,
  openScene,
} from "./stored-scene.ts";
import { writeWorld } from "./write-world.ts";

/** How to open a save. */
export interface LoadOptions {
  /** What errors call the file. */
  readonly file?: string;
  /**
   * Goes on under the prefabs and tables of today's scene, not of the copy that the save holds.
   * `true` reads the file that the save was made in. A path or scene data names another.
   */
  readonly latestScene?: boolean | SceneSource;
}

/** How to open a file, and the options of the engine that goes on from it. */
export interface OpenOptions extends LoadOptions, Omit<EngineOptions, "seed"> {
  /** Supplies the plugins that the file names. Code is imported only from below the host's root. */
  readonly host?: SceneHost;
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
  { host = {}, file = "save", latestScene, ...options }: OpenOptions = {},
): Promise<OpenedSave> {
  const unplaced: string[] = [];
  const opening = { file, library: confinedLibrary(host), unplaced };
  const world = await readSave(bytes, opening, latestScene, options);
  return {
    engine: new Engine(world.scene, { ...options, seed: world.givenSeed }, world),
    unplaced,
  };
}

/**
 * Puts a running engine into a saved state. If that rejects, the engine is as it was.
 * Text in place of the options is their `file`.
 */
export async function loadGame(
  engine: Engine,
  bytes: Uint8Array,
  options: string | LoadOptions = {},
): Promise<OpenedSave> {
  const { file = "save", latestScene }: LoadOptions =
    typeof options === "string" ? { file: options } : options;
  engine.live.demandOffline("load a save");
  const { simulation } = engine;
  const present = engine.world.scene;
  const library = confinedLibrary(present.library.host);
  for (const [key, scene] of present.library.scenes) library.scenes.set(key, scene);
  const unplaced: string[] = [];
  const opening = { file, library, unplaced, atHand: [present, ...library.scenes.values()] };
  const world = await readSave(bytes, opening, latestScene, simulation.options);

  simulation.options = { ...simulation.options, seed: world.givenSeed };
  simulation.adopt(world);
  engine.startOver();
  return { engine, unplaced };
}

async function readSave(
  bytes: Uint8Array,
  opening: Opening,
  latestScene: LoadOptions["latestScene"],
  options: WorldOptions,
): Promise<World> {
  const { file, unplaced } = opening;
  const { content, binary } = unpack("save", file, bytes, storedWorld);
  const saved = decodeState(file, content, binary);
  const readerFor = (scene: Scene) =>
    new WorldReader(file, saved, unplaced, scene, { ...options, seed: saved.seed });
  if (!latestScene) return readerFor(await openScene(saved.scene, opening, saved)).read();

  const today = await (latestScene === true
    ? readAgain(saved.scene, opening)
    : opening.library.read(latestScene));
  await bringUpToDate(file, today.catalogue, saved.scene, saved);
  const { fillNewResources, fitScene } = await import("./latest-scene.ts");
  const scene = await fitScene(today, saved, unplaced);
  return readerFor(scene).read((world) => fillNewResources(world, saved, unplaced));
}

async function readAgain(stored: StoredScene, { file, library }: Opening): Promise<Scene> {
  const { path } = stored;
  try {
    if (isOutsideProject(path)) throw new Error("It is outside the project.");
    return await library.read(addressOf(stored));
  } catch (error) {
    throw fileError(
      file,
      `cannot read its scene, "${path}". If that has moved or was given as data, pass it as "latestScene". ${messageOf(error)}`,
    );
  }
}
