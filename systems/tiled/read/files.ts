import { decodeText, type Expansion, FileError, messageOf, type Place } from "tickloom";
import type { $ZodType } from "zod/v4/core";
import { imageSize } from "../../graphics/image-size.ts";
import { giveUp, refuse } from "../../maps/limits.ts";
import type { Picture, Size } from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import { translateXml } from "./tmx.ts";

/** The major version of Tiled's formats. Minor versions only add to them. */
const FORMAT_VERSION = 1;

/** Unchecked data in one of a map's files. */
export class Part {
  constructor(
    readonly value: unknown,
    readonly place: Place,
    /** As a path from the scene. Paths in the data start from here. */
    readonly file: string,
  ) {}

  at(...steps: (string | number)[]): Part {
    const value = steps.reduce(
      (holder, step) => (holder as Record<string, unknown> | undefined)?.[step],
      this.value,
    );
    return new Part(value, this.place.at(...steps), this.file);
  }

  as<Data>(format: $ZodType<Data>): Data {
    return this.place.parse(format, this.value) ?? giveUp();
  }
}

/** Reads the files that a map names, each once. */
export class Files {
  readonly #sizes = new Map<string, Promise<Size>>();

  constructor(readonly scene: Expansion) {}

  /** XML or JSON, whatever the file is called. `from` is where it was named. */
  async open(file: string, kind: "map" | "tileset" | "template", from: Place): Promise<Part> {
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
    const size = this.#sizes.get(file) ?? this.#read(file, "image", from, imageSize);
    this.#sizes.set(file, size);
    return {
      file,
      ...(await size),
      transparent: transparent && sceneColour(transparent).slice(0, 7),
    };
  }

  async #read<Value>(
    file: string,
    kind: string,
    from: Place,
    parse: (bytes: Uint8Array) => Value,
  ): Promise<Value> {
    try {
      return parse(await this.scene.readFile(file));
    } catch (thrown) {
      if (thrown instanceof FileError) throw thrown;
      return refuse(
        from,
        `cannot read the ${kind} "${this.scene.fileName(file)}": ${messageOf(thrown)}`,
      );
    }
  }
}
