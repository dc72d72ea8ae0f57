import { cached, type Part, settle } from "../../maps/files.ts";
import { tilesetLinkFormat } from "./format.ts";
import { type Link, Palette } from "./palette.ts";
import { LazyTileset, type TilesetContext } from "./tileset.ts";

/** How the path of a file inside Tiled itself starts. */
const BUILT_IN = /^(qrc)?:\//;

/** Opens the tilesets that maps and templates name, each file once. */
export class Tilesets {
  readonly #byFile = new Map<string, Promise<LazyTileset | undefined>>();
  readonly #demands = new Map<string, Promise<unknown>>();

  constructor(private readonly context: TilesetContext) {}

  async palette(parts: readonly Part[]): Promise<Palette> {
    const links = await settle(parts.map((part) => this.#follow(part)));
    return new Palette(links, this.context.orientation === "hexagonal");
  }

  async #follow(link: Part): Promise<Link> {
    const { context } = this;
    const { files } = context;
    const { firstgid, source } = link.as(tilesetLinkFormat);
    if (!source) return { firstgid, tileset: new LazyTileset(context, link) };
    if (BUILT_IN.test(source)) return { firstgid, tileset: undefined };
    const file = files.scene.resolve(source, link.file);
    const from = link.place.at("source");
    const tileset = await cached(this.#byFile, file, async () => {
      const bytes = await files.readIfThere(file);
      return bytes && new LazyTileset(context, files.parse(file, bytes, "tileset", from));
    });
    // A map often still lists a tileset that is long gone. That matters only if it uses a tile of it.
    const demand = () => cached(this.#demands, file, () => files.read(file, "tileset", from));
    return tileset ? { firstgid, tileset } : { firstgid, tileset, demand };
  }
}
