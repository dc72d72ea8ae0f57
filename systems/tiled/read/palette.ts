import type { Place } from "tickloom";
import { refuse } from "../../maps/limits.ts";
import type { OrientedTile } from "../../maps/model.ts";
import type { LazyTileset } from "./tileset.ts";

// The top four bits of a global tile id. On a hexagonal map the last two turn a tile.
const FLIP_X = 0x8000_0000;
const FLIP_Y = 0x4000_0000;
const FLIP_DIAGONAL = 0x2000_0000;
const TURN_60 = FLIP_DIAGONAL;
const TURN_120 = 0x1000_0000;
const TILE_NUMBER = 0x0fff_ffff;

export interface Link {
  readonly firstgid: number;
  /** Undefined if it cannot be read, or is built into Tiled as marks for its automapping. */
  readonly tileset: LazyTileset | undefined;
  /** Set if it cannot be read. It reports why. */
  readonly demand?: () => Promise<unknown>;
}

/** The tilesets that one file's global tile ids count through. */
export class Palette {
  readonly #oriented = new Map<number, OrientedTile>();
  readonly #links: readonly Link[];

  constructor(
    links: readonly Link[],
    private readonly isHexagonal: boolean,
  ) {
    this.#links = [...links].sort((a, b) => a.firstgid - b.firstgid);
  }

  get tilesets(): LazyTileset[] {
    return this.#links.flatMap(({ tileset }) => tileset ?? []);
  }

  static isEmpty(gid: number): boolean {
    return (gid & TILE_NUMBER) === 0;
  }

  /** Reads what the tile needs. Undefined if there is nothing to draw. `user` says what holds it. */
  async orient(gid: number, place: Place, user = "this object"): Promise<OrientedTile | undefined> {
    const number = gid & TILE_NUMBER;
    const link = this.#links.findLast(({ firstgid }) => firstgid <= number);
    if (link?.demand) await link.demand();
    else if (link && !link.tileset) return undefined;
    const tile = await link?.tileset?.load(number - link.firstgid);
    if (!tile) {
      refuse(
        place,
        `${user} has the tile ${number}, which is in no tileset. Erase it in Tiled, or restore the tileset.`,
      );
    }
    const has = (flag: number) => (gid & flag) !== 0;
    const oriented = this.#oriented.get(gid) ?? {
      tile,
      flipX: has(FLIP_X),
      flipY: has(FLIP_Y),
      flipDiagonal: has(FLIP_DIAGONAL) && !this.isHexagonal,
      turn: this.isHexagonal ? (has(TURN_60) ? 60 : 0) + (has(TURN_120) ? 120 : 0) : 0,
    };
    this.#oriented.set(gid, oriented);
    return oriented;
  }
}
