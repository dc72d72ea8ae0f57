import { decodeText, messageOf, type Place } from "tickloom";
import { imageSize } from "../../graphics/image-size.ts";
import { Files, Part } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { Picture, Size } from "../../maps/model.ts";
import { sceneColour } from "./colours.ts";
import { upgradeJson } from "./old-json.ts";
import { fromBase64 } from "./tile-data.ts";
import { translateXml } from "./tmx.ts";

/** The major version of Tiled's formats. Minor versions only add to them. */
const FORMAT_VERSION = 1;

type Kind = "map" | "tileset" | "template" | "world" | "project";

/** Opens Tiled's kinds of file. */
export class TiledFiles extends Files {
  async open(file: string, kind: Kind, from: Place): Promise<Part> {
    return this.parse(file, await this.read(file, kind, from), kind, from);
  }

  /** XML or JSON, whatever the file is called. */
  parse(file: string, bytes: Uint8Array, kind: Kind, from: Place): Part {
    const name = this.scene.fileName(file);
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

  /** `path` may be a `data:` URL. */
  async image(path: string, transparent: string | undefined, owner: Part): Promise<Picture> {
    const from = owner.place.at("image");
    const picture = path.startsWith("data:")
      ? { file: path, ...embeddedSize(path, from) }
      : await this.picture(this.scene.resolve(path, owner.file), from);
    return { ...picture, transparent: transparent && sceneColour(transparent).slice(0, 7) };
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
