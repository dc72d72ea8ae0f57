import type { Part } from "../../maps/files.ts";
import { cached, settle } from "./files.ts";
import { tilesetLinkFormat } from "./format.ts";
import { type Link, Palette } from "./palette.ts";
import { LazyTileset, type TilesetContext } from "./tileset.ts";

/** How the path of a file inside Tiled itself starts. */
const BUILT_IN = /^(qrc)?:\//;

/** Opens the tilesets that maps and templates name, each file once. */
export class Tilesets {
  readonly #byFile = new Map<string, Promise<LazyTileset>>();

  constructor(private readonly context: TilesetContext) {}

  async palette(parts: readonly Part[]): Promise<Palette> {
    const links = await settle(parts.map((part) => this.#follow(part)));
    return new Palette(links, this.context.orientation === "hexagonal");
  }

  async #follow(link: Part): Promise<Link> {
    const { context } = this;
    const { firstgid, source } = link.as(tilesetLinkFormat);
    if (!source) return { firstgid, tileset: new LazyTileset(context, link) };
    if (BUILT_IN.test(source)) return { firstgid, tileset: undefined };
    const file = context.files.scene.resolve(source, link.file);
    const tileset = await cached(this.#byFile, file, async () => {
      const part = await context.files.open(file, "tileset", link.place.at("source"));
      return new LazyTileset(context, part);
    });
    return { firstgid, tileset };
  }
}
