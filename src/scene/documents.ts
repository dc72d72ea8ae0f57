import { messageOf } from "../text/message.ts";
import { quote } from "../text/suggest.ts";
import type { SceneHost } from "./host.ts";
import { decodeText, parseJson } from "./json-source.ts";
import { MOST_INCLUDES, SCENE_VERSION } from "./limits.ts";
import { isModulePath, resolvePath } from "./paths.ts";
import { FileError, fileError, isObject, Place, type Problems, type Source } from "./problems.ts";

/** A scene file, or one that it includes. */
export interface Document {
  readonly place: Place;
  readonly keys: Readonly<Record<string, unknown>>;
}

export function readBytes(host: SceneHost, path: string): Promise<Uint8Array> {
  if (host.readFile) return host.readFile(path);
  return Promise.reject(new Error("there is no host with a readFile. Pass one, such as nodeHost."));
}

export function importModule(host: SceneHost, path: string): Promise<object> {
  if (host.importModule) return host.importModule(path);
  return Promise.reject(
    new Error("there is no host with an importModule. Pass one, such as nodeHost."),
  );
}

/** Throws a `FileError` if the file cannot be read or parsed. */
export async function readSource(
  host: SceneHost,
  file: string,
  problems: Problems,
): Promise<Source> {
  try {
    if (!isModulePath(file)) {
      return parseJson(file, decodeText(file, await readBytes(host, file)), problems);
    }
    const module = await importModule(host, file);
    if ((module as { default?: { kind?: string } }).default?.kind === "environment") {
      throw fileError(file, 'it is an environment, not a scene. Give the file of its "scene".');
    }
    if ("default" in module) return { file, value: module.default };
    throw fileError(file, "a scene in code needs `export default defineScene({ ... })`.");
  } catch (thrown) {
    throw thrown instanceof FileError ? thrown : new UnreadableFile(file, thrown);
  }
}

class UnreadableFile extends FileError {
  readonly reason: string;

  constructor(file: string, thrown: unknown) {
    super([{ file, path: "", message: `cannot be read: ${messageOf(thrown)}` }]);
    this.reason = messageOf(thrown);
  }
}

/** A scene and all that it includes, each once, every file after the files that it includes. */
export async function gatherDocuments(
  host: SceneHost,
  scene: Source,
  problems: Problems,
): Promise<Document[]> {
  const documents: Document[] = [];
  const seen = new Set([scene.file]);

  async function gather(source: Source, includers: readonly string[]): Promise<void> {
    const document = documentOf(source, problems);
    const list = document.place.at("include");
    const trail = [...includers, source.file];
    for (const [index, written] of list.items(document.keys.include).entries()) {
      const included = await readIncluded(written, list.at(index), trail);
      if (included) await gather(included, trail);
    }
    documents.push(document);
  }

  async function readIncluded(written: unknown, place: Place, trail: readonly string[]) {
    if (typeof written !== "string") return place.report(`expected a path, not ${quote(written)}.`);
    const file = resolvePath(place.source.file, written);
    if (trail.includes(file)) {
      return place.report(`files include each other: ${[...trail, file].join(" → ")}.`);
    }
    if (seen.has(file)) return undefined;
    if (seen.add(file).size > MOST_INCLUDES + 1) {
      return place.report(`a scene includes at most ${MOST_INCLUDES} files.`);
    }
    return readSource(host, file, problems).catch((thrown) => {
      if (!(thrown instanceof UnreadableFile)) throw thrown;
      return place.report(`cannot read ${quote(written)}: ${thrown.reason}`);
    });
  }

  const found = problems.list.length;
  await gather(scene, []);
  // Without an included file, whatever it defines would be reported as unknown.
  if (problems.list.slice(found).some(({ path }) => path.startsWith("include")))
    problems.throwIfAny();
  return documents;
}

function documentOf(source: Source, problems: Problems): Document {
  const place = new Place(source, problems);
  const { value } = source;
  if (!isObject(value)) {
    place.report(`expected an object with "entities", not ${quote(value)}.`);
  } else if (value.version !== undefined && typeof value.version !== "number") {
    place.at("version").report(`expected a number, not ${quote(value.version)}.`);
  } else if (value.version !== undefined && value.version !== SCENE_VERSION) {
    const advice = value.version > SCENE_VERSION ? " Update Tickloom." : "";
    place
      .at("version")
      .report(
        `this Tickloom reads version ${SCENE_VERSION}, not ${quote(value.version)}.${advice}`,
      );
  } else return { place, keys: value };
  throw new FileError(problems.list);
}
