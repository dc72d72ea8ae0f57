import type { Place } from "tickloom";
import { cached, type Files } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { Tile } from "../../maps/model.ts";
import type { TileRect, TilesetData } from "./format.ts";
import { cropped, iconSquares, tileOf } from "./pictures.ts";
import type { Project } from "./project.ts";

/** A tileset whose picture has been read. */
export class Sheet {
  readonly #tags = new Map<number, string[]>();
  readonly #texts: ReadonlyMap<number, string>;

  constructor(
    readonly data: TilesetData,
    private readonly whole: Tile,
  ) {
    for (const { enumValueId, tileIds } of data.enumTags) {
      for (const id of tileIds) this.#tags.set(id, [...this.tagsOf(id), enumValueId]);
    }
    this.#texts = new Map(data.customData.map(({ tileId, data }) => [tileId, data]));
  }

  /** Of the tile whose corner is here. */
  idAt(x: number, y: number): number {
    const { tileGridSize, spacing, padding, pxWid } = this.data;
    const step = tileGridSize + spacing;
    const columns = Math.ceil(((pxWid || this.whole.width) - 2 * padding) / step);
    return Math.floor((x - padding) / step) + Math.floor((y - padding) / step) * columns;
  }

  tagsOf(id: number): readonly string[] {
    return this.#tags.get(id) ?? [];
  }

  customDataOf(id: number): string | undefined {
    return this.#texts.get(id);
  }

  /** The last tiles of a row or a column may be cut short by the picture's edge. */
  cut({ x, y, w, h }: Omit<TileRect, "tilesetUid">, from: Place): Tile {
    const { whole } = this;
    const { identifier, tileGridSize: size, spacing, padding } = this.data;
    if (x >= whole.width || y >= whole.height) {
      refuse(
        from,
        `the tileset "${identifier}" has no tile at ${x},${y}: its picture is ${whole.width} by ${whole.height} pixels. Open the project in LDtk and save it again.`,
      );
    }
    const tile = cropped(whole, x, y, Math.min(w, whole.width - x), Math.min(h, whole.height - y));
    const isOnGrid = (at: number) => (at - padding) % (size + spacing) === 0;
    const isOneTile = w === size && h === size && isOnGrid(x) && isOnGrid(y);
    return { ...tile, id: isOneTile ? this.idAt(x, y) : `${x},${y},${w},${h}` };
  }
}

/** Reads a tileset's picture when it is first used. */
export class Tilesets {
  readonly #sheets = new Map<number, Promise<Sheet | undefined>>();

  constructor(
    private readonly files: Files,
    private readonly project: Project,
  ) {}

  /** Undefined if it has no picture. */
  sheet(uid: number, from: Place): Promise<Sheet | undefined> {
    return cached(this.#sheets, uid, () => this.#read(uid, from));
  }

  /** The editor's own icons count as no tile. */
  async tile(rect: TileRect, from: Place): Promise<Tile | undefined> {
    const sheet = await this.sheet(rect.tilesetUid, from);
    return sheet?.data.relPath ? sheet.cut(rect, from) : undefined;
  }

  async #read(uid: number, from: Place): Promise<Sheet | undefined> {
    const { tilesets } = this.project.data.defs;
    const index = tilesets.findIndex((tileset) => tileset.uid === uid);
    if (index === -1) refuse(from, `the project has no tileset with the uid ${uid}.`);
    const data = tilesets[index];
    const { relPath, pxWid: width, pxHei: height } = data;
    if (!relPath && !data.embedAtlas) return undefined;
    const { place, file } = this.project.part.at("defs", "tilesets", index);
    const picture = relPath
      ? await this.files.picture(this.files.scene.resolve(relPath, file), place.at("relPath"))
      : iconSquares({ width, height }, data.tileGridSize);
    return new Sheet(data, tileOf(picture, data.identifier, place));
  }
}
