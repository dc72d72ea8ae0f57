import { decodeText, type Expansion, type Place } from "tickloom";
import { imageSize } from "../../graphics/image-size.ts";
import { Part, readNamed } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { Picture, Size } from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import { translateXml } from "./tmx.ts";

/** The major version of Tiled's formats. Minor versions only add to them. */
const FORMAT_VERSION = 1;

export { Part };

/** Reads the files that a map names, each once. */
export class Files {
  readonly #sizes = new Map<string, Promise<Size>>();

  constructor(readonly scene: Expansion) {}

  /** XML or JSON, whatever the file is called. `from` is where it was named. */
  async open(file: string, kind: "map" | "tileset" | "template", from: Place): Promise<Part> {
    const name = this.scene.fileName(file);
    const bytes = await readNamed(this.scene, file, kind, from, (bytes) => bytes);
    const text = decodeText(name, bytes);
    const first = /\S/.exec(text)?.[0];
    if (first === undefined || !"<{/".includes(first)) {
      const found = first === undefined ? "is empty" : "is neither XML nor a JSON object";
      refuse(from, `the ${kind} "${name}" ${found}. Save it with Tiled.`);
    }
    const place =
      first === "<" ? from.inFile(translateXml(name, text)) : this.scene.parseJson(file, bytes);
    const part = new Part(place.source.value, place, file);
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

  async picture(path: string, transparent: string | undefined, owner: Part): Promise<Picture> {
    const from = owner.place.at("image");
    if (path.startsWith("data:"))
      refuse(from, "embedded images are not supported. Save the picture as a file.");
    const file = this.scene.resolve(path, owner.file);
    const size = this.#sizes.get(file) ?? readNamed(this.scene, file, "image", from, imageSize);
    this.#sizes.set(file, size);
    return {
      file,
      ...(await size),
      transparent: transparent && sceneColour(transparent).slice(0, 7),
    };
  }
}
