import type { World, WorldOptions } from "../../runtime/world.ts";
import { importModule } from "../../scene/documents.ts";
import { addressOf, IN_CODE, SceneLibrary } from "../../scene/library.ts";
import { isModulePath } from "../../scene/paths.ts";
import { fileError } from "../../scene/problems.ts";
import type { Scene } from "../../scene/scene.ts";
import { unpack } from "./container.ts";
import { WorldReader } from "./read-world.ts";
import { decodeState } from "./saved-state.ts";
import { type StoredScene, storedScene, storedWorld } from "./schemas.ts";
import { isOutsideProject, openScene } from "./stored-scene.ts";

const FILE = "the snapshot";
/** In bytes, unpacked. */
const LARGEST_STATE = 128 * 1024 * 1024;

/**
 * The world in a save that another machine has sent, for the game that `first` is a scene of.
 * The save only says which of that game's scenes it is in, so it cannot choose any code to load.
 */
export async function readPeerState(
  bytes: Uint8Array,
  first: Scene,
  options: WorldOptions,
): Promise<World> {
  const { content, binary } = unpack("save", FILE, bytes, storedWorld, LARGEST_STATE);
  const saved = decodeState(FILE, content, binary);
  const unplaced: string[] = [];
  const scene = await ownScene(saved.scene, first, unplaced);
  const seeded = { ...options, seed: saved.seed };
  const world = new WorldReader(FILE, saved, unplaced, scene, seeded).read();
  if (unplaced.length === 0) return world;
  world.dispose();
  throw fileError(FILE, `this game has no place for ${unplaced[0]}`);
}

async function ownScene(stored: StoredScene, first: Scene, unplaced: string[]): Promise<Scene> {
  const { library } = first;
  const { path } = stored;
  const atHand = [first, ...library.scenes.values()];
  const namesakes = atHand.filter((scene) => addressOf(scene) === addressOf(stored));
  if (path.endsWith(IN_CODE)) {
    const same = namesakes.find(({ data }) => contentOf(data) === contentOf(stored.data));
    if (same) return same;
    if (isWithinReach(path, first)) return openSceneOfData(stored, atHand, unplaced);
  } else if (namesakes.length > 0) return namesakes[0];
  const isSceneFile = isModulePath(path) ? /\.scene\.\w+$/.test(path) : path.endsWith(".json");
  if (isSceneFile && isWithinReach(path, first)) return library.read(addressOf(stored));
  throw fileError(FILE, "it names a file that is not one of this game's scenes.");
}

function contentOf(data: object): string {
  return JSON.stringify(storedScene.shape.data.parse(data));
}

/** A game that is itself outside the project may use its own folder. */
function isWithinReach(path: string, first: Scene): boolean {
  const folder = first.path.slice(0, first.path.lastIndexOf("/") + 1);
  return !isOutsideProject(path.startsWith(folder) ? path.slice(folder.length) : path);
}

/** A scene that the rules built is in no file. It gets only the plugins that are loaded already. */
async function openSceneOfData(stored: StoredScene, atHand: Scene[], unplaced: string[]) {
  const { host, scenes } = atHand[0].library;
  let isOpen = false;
  const library = new SceneLibrary({
    ...host,
    async importModule(path) {
      if (isOpen) return importModule(host, path);
      throw new Error("a snapshot from another machine loads no code.");
    },
  });
  for (const [key, scene] of scenes) library.scenes.set(key, scene);
  // Under the stored path, a scene at hand shares even the plugins that it names by path.
  const lenders = atHand.map(({ listing }) => ({ path: stored.path, listing }) as Scene);
  const scene = await openScene(stored, { file: FILE, library, unplaced, atHand: lenders });
  isOpen = true;
  return scene;
}
