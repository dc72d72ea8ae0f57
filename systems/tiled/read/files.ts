import { decodeText, type Expansion, messageOf, type Place } from "tickloom";
import { imageSize } from "../../graphics/image-size.ts";
import { Part, readNamed } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { Picture, Size } from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import { upgradeJson } from "./old-json.ts";
import { fromBase64 } from "./tile-data.ts";
import { translateXml } from "./tmx.ts";

/** The major version of Tiled's formats. Minor versions only add to them. */
const FORMAT_VERSION = 1;
/** Reads at a time. Thousands would use up a process's files, or a page's requests. */
const MOST_READS = 32;

type Kind = "map" | "tileset" | "template" | "world" | "project";

/** Waits for all, even after a failure, so that the problems reported do not depend on timing. */
export async function settle<Value>(
  promises: readonly (Value | Promise<Value>)[],
): Promise<Value[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** The value under `key`, which is made the first time. */
export function cached<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

/** Reads the files that maps name, side by side. */
export class Files {
  readonly #sizes = new Map<string, Promise<Size>>();
  readonly #waiting: (() => void)[] = [];
  #reads = 0;

  constructor(readonly scene: Expansion) {}

  /** XML or JSON, whatever the file is called. `from` is where it was named. */
  async open(file: string, kind: Kind, from: Place): Promise<Part> {
    const name = this.scene.fileName(file);
    const bytes = await this.#read(file, kind, from, (bytes) => bytes);
    const text = decodeText(name, bytes);
    const first = /\S/.exec(text)?.[0];
    if (first === undefined || !"<{/".includes(first)) {
      const found = first === undefined ? "is empty" : "is neither XML nor a JSON object";
      refuse(from, `the ${kind} "${name}" ${found}. Save it with Tiled.`);
    }
    const place =
      first === "<" ? from.inFile(translateXml(name, text)) : this.scene.parseJson(file, bytes);
    const part = new Part(
      first === "<" ? place.source.value : upgradeJson(place.source.value),
      place,
      file,
    );
    const { value: type = kind } = part.at("type");
    if (type !== kind) refuse(place, `expected a Tiled ${kind}, not a ${JSON.stringify(type)}.`);
    const version = part.at("version");
    if (Number.parseInt(String(version.value), 10) > FORMAT_VERSION) {
      refuse(
        version.place,
        `this Tickloom reads version ${FORMAT_VERSION} of Tiled's formats, not ${version.value}. Update Tickloom.`,
      );
    }
    return part;
  }

  /** `path` may be a `data:` URL. Each file is read once. */
  async picture(path: string, transparent: string | undefined, owner: Part): Promise<Picture> {
    const from = owner.place.at("image");
    const isEmbedded = path.startsWith("data:");
    const file = isEmbedded ? path : this.scene.resolve(path, owner.file);
    const size = isEmbedded
      ? embeddedSize(path, from)
      : await cached(this.#sizes, file, () => this.#read(file, "image", from, imageSize));
    return { file, ...size, transparent: transparent && sceneColour(transparent).slice(0, 7) };
  }

  async #read<Value>(file: string, kind: string, from: Place, parse: (bytes: Uint8Array) => Value) {
    if (++this.#reads > MOST_READS) await new Promise<void>((start) => this.#waiting.push(start));
    try {
      return await readNamed(this.scene, file, kind, from, parse);
    } finally {
      this.#reads--;
      this.#waiting.shift()?.();
    }
  }
}

function embeddedSize(url: string, from: Place): Size {
  const comma = url.indexOf(",");
  const content = url.slice(comma + 1);
  try {
    const isBase64 = url.slice(0, comma).endsWith(";base64");
    return imageSize(
      isBase64 ? fromBase64(content) : new TextEncoder().encode(decodeURIComponent(content)),
    );
  } catch (thrown) {
    return refuse(from, `cannot read the embedded image: ${messageOf(thrown)}`);
  }
}
