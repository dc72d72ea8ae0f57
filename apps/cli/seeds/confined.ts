import { realpath } from "node:fs/promises";
import type { SceneHost } from "tickloom";
import { isInside } from "../../../io/node/paths.ts";

/** Throws if the path, or a link on it, leads out of the working directory. */
export async function demandInside(path: string): Promise<void> {
  // A missing file is left for its reader to report.
  const leadsInside = async () => isInside(await realpath("."), await realpath(path));
  if (isInside(".", path) && (await leadsInside().catch(() => true))) return;
  throw new Error(
    `${path} is outside the working directory. A sweep on a queue uses only the game's folder.`,
  );
}

/** For a job out of a queue, whose scene, values and input can all name files. */
export function confined(host: SceneHost): SceneHost {
  const guarded = <Found>(reach?: (path: string) => Promise<Found>) =>
    reach && ((path: string) => demandInside(path).then(() => reach(path)));
  return {
    ...host,
    readFile: guarded(host.readFile),
    listFolder: guarded(host.listFolder),
    importModule: guarded(host.importModule),
  };
}
