import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { includesIn } from "../workbench/reload/includes.ts";

const SCENE = /\.scene\.(json|m?[jt]s)$/;
/** Files that tools obey, which no `include` turns into scene files. */
const SETTINGS = /(^|[/\\])(package(-lock)?|[jt]sconfig(\.[\w-]+)?)\.json$/i;

/** A request that is turned down, with its HTTP status. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface Save {
  readonly root: string;
  /** The scene that `path` is, or is included by. Both start at `root`. */
  readonly scene: string;
  readonly path: string;
  readonly bytes: Uint8Array;
  /** SHA-256, in hexadecimal, of the contents that the new ones were made from. */
  readonly expectedHash: string;
}

/** Replaces a file whole or not at all. It is synchronous, so that two saves cannot interleave. */
export function saveSceneFile({ root, scene, path, bytes, expectedHash }: Save): void {
  const file = realFile(root, join(root, path));
  if (!file?.endsWith(".json") || SETTINGS.test(file) || !isPartOf(root, scene, file)) {
    throw new Refusal(403, `${path} is not a scene file of this project, nor included by one.`);
  }
  const { mode } = fs.statSync(file);
  if ((mode & 0o200) === 0) throw new Refusal(403, `${path} is read-only.`);

  const draft = join(dirname(file), `.${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(draft, bytes, { flag: "wx", flush: true });
    fs.chmodSync(draft, mode);
    // Last of all, to leave another program the least time to write in between.
    if (createHash("sha256").update(fs.readFileSync(file)).digest("hex") !== expectedHash) {
      throw new Refusal(412, `${path} has changed on disk since this edit began.`);
    }
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** The file behind any links, if that is the project's own: not outside, hidden or installed. */
function realFile(root: string, path: string): string | undefined {
  if (!fs.existsSync(path) || !fs.statSync(path).isFile()) return undefined;
  const file = fs.realpathSync.native(path);
  const inside = relative(fs.realpathSync.native(root), file);
  const isForeign = (step: string) => step.startsWith(".") || step === "node_modules";
  return isAbsolute(inside) || inside.split(sep).some(isForeign) ? undefined : file;
}

function isPartOf(root: string, scene: string, wanted: string): boolean {
  if (SCENE.test(wanted)) return true;
  if (!SCENE.test(scene)) return false;
  const seen = new Set<string>();
  const paths = [join(root, scene)];
  for (const path of paths) {
    const file = realFile(root, path);
    if (!file || seen.has(file)) continue;
    if (file === wanted) return true;
    seen.add(file);
    for (const written of includesIn(file, fs.readFileSync(file, "utf8"))) {
      const included = written.replaceAll("\\", "/");
      paths.push(included.startsWith("/") ? join(root, included) : resolve(path, "..", included));
    }
  }
  return false;
}
