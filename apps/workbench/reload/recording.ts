import {
  type Io,
  type Replay,
  replayRecording,
  type Scene,
  TickError,
  type Timeline,
} from "tickloom";
import type { BrowserHost } from "tickloom/io/browser";
import type { Bench } from "../bench.ts";
import { fromRoot, plainPath, readCatalogue } from "../catalogue.ts";

export interface RecordingFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Played {
  /** The scene that it starts with, as it was when it was recorded. */
  readonly scene: Scene;
  readonly timeline: Timeline;
  /** How the code now departs from it. Empty if it does not. */
  readonly trouble: string;
}

/** A recording at its first tick, with its inputs as the future. */
export async function readRecording(
  host: BrowserHost,
  { name, bytes }: RecordingFile,
): Promise<Omit<Played, "trouble">> {
  let missing: string | undefined;
  const importModule = (path: string) =>
    host.importModule(path).catch(async (error) => {
      await host.readFile(path).catch(() => {
        missing = path;
      });
      throw error;
    });
  try {
    const options = { host: { ...host, importModule }, file: name, to: 0 };
    const { engine, timeline } = await replayRecording(bytes, options);
    return { timeline, scene: engine.origin ?? engine.world.scene };
  } catch (cause) {
    if (missing === undefined) throw cause;
    throw new Error(
      `${name} needs ${missing}, which this project does not have. Open it in the project that made it.`,
      { cause },
    );
  }
}

/** Plays a recording of the demo to its end, or to where it goes wrong. `onCheckpoint` may throw. */
export async function playRecording(
  bench: Bench,
  file: RecordingFile,
  io: Io,
  onCheckpoint: (tick: number) => Promise<void>,
): Promise<Played> {
  const { host } = bench;
  const { scene } = await readRecording(host, file);
  demandOfDemo(bench, file.name, plainPath(scene.path));
  const warnings = new Set<string>();
  const onWarning = (warning: string) => warnings.add(warning);
  const playTo = (to?: number): Promise<Replay> =>
    replayRecording(file.bytes, { host, file: file.name, io, to, onCheckpoint, onWarning });

  let trouble = "";
  const { timeline, mismatch } = await playTo().catch((error) => {
    if (!(error instanceof TickError) || error.tick === 0) throw error;
    trouble = `The next tick fails. ${error.message}`;
    return playTo(error.tick - 1);
  });
  if (mismatch) {
    const where = `It plays differently now, somewhere from tick ${mismatch.after} to ${mismatch.tick}`;
    trouble = `${where}${warnings.size > 0 ? ": " : "."}${[...warnings].join("\n")}`;
  }
  return { timeline, scene, trouble };
}

export function hasSceneFile({ project }: Bench, path: string): boolean {
  return project.sceneFiles.map(fromRoot).includes(plainPath(path));
}

/**
 * The page's title, hints and view are those of one game. A scene that no demo starts with, such as
 * a later level or one that has been renamed, is the game's if it is in the game's folder.
 */
function demandOfDemo(bench: Bench, name: string, path: string): void {
  const { demo, project } = bench;
  if (path === demo.scene) return;
  const { demos } = readCatalogue(project.demoFiles, project.sceneFiles);
  const owner = demos.find(({ scene }) => scene === path);
  if (owner) {
    throw new Error(
      `${name} is a recording of "${owner.title}". Choose that game in the gallery, and open it there.`,
    );
  }
  const folderOf = (file: string) => file.replace(/[^/]*$/, "");
  if (folderOf(path) === folderOf(demo.scene)) return;
  if (!hasSceneFile(bench, path)) {
    throw new Error(
      `${name} is a recording of ${path}, which this project does not have. Open it in the project that made it.`,
    );
  }
  if (path.startsWith(folderOf(demo.scene))) return;
  throw new Error(`${name} is a recording of ${path}. Go to ?demo=${path}, and open it there.`);
}
