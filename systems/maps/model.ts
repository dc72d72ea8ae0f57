import type { Place } from "tickloom";
import type { BlendMode } from "tickloom/components/graphics";

// A map as every reader gives it, with its tilesets and templates resolved and its groups
// dissolved. Lengths are pixels, y points down, and a colour is `#rrggbbaa`.

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Tells an object from the others in its map. 0 stands for none. */
export type ObjectId = number | string;

interface PropertyOf<Type, Value> {
  readonly type: Type;
  readonly value: Value;
  readonly place: Place;
}

export type Property =
  /** JSON data as a scene would write it. A file is a path from the scene. */
  | (PropertyOf<"plain", unknown> & {
      /** For a value of an enum that is stored as a number: its name. */
      readonly choice?: string;
    })
  /** A value whose file does not say what it is, so the field that takes it decides. */
  | (PropertyOf<"untyped", unknown> & { readonly asColour: unknown })
  | PropertyOf<"object", ObjectId>
  /** It stands for the name of the tile's frame. */
  | PropertyOf<"tile", Tile>
  | PropertyOf<"list", readonly Property[]>
  | PropertyOf<"class", ReadonlyMap<string, Property>>;
export type Properties = ReadonlyMap<string, Property>;

/** What can name a prefab and set its fields. */
export interface Described {
  readonly class: string;
  readonly properties: Properties;
  readonly place: Place;
}

export interface Named extends Described {
  readonly name: string;
}

/** A group of layers. Its properties include those that it inherits. */
export interface Group extends Named {
  /** The one that it is in. */
  readonly group: Group | undefined;
}

export interface Picture extends Size {
  /** A path from the scene's file, or a `data:` URL. */
  readonly file: string;
  readonly transparent: string | undefined;
}

export interface Tileset {
  /** Unique in its map. */
  readonly name: string;
  readonly offset: Point;
  /** The point of a tile object that sits at its x and y, in shares of its size. */
  readonly alignment: Point;
  readonly fillsCell: boolean;
  readonly keepsAspect: boolean;
  /** Whether each tile has a picture of its own. */
  readonly isCollection: boolean;
  tile(id: number): Tile | undefined;
}

/** Its `x`, `y`, `width` and `height` are its part of the picture. */
export interface Tile extends Described, Point, Size {
  readonly tileset: Tileset;
  /** Ends the name of its frame. */
  readonly id: number | string;
  readonly picture: Picture;
  readonly shapes: readonly MapObject[];
  readonly animation: readonly { readonly tileid: number; readonly duration: number }[];
}

/** The diagonal flip comes first. */
export interface OrientedTile {
  readonly tile: Tile;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly flipDiagonal: boolean;
  /** In a tile layer: the size that it is drawn at, if not its own. */
  readonly size?: Size;
  /** Degrees clockwise about its middle, after the flips, as on a hexagonal map. */
  readonly turn?: number;
  /** In a tile layer. By default 1. */
  readonly opacity?: number;
}

export interface PlacedTile {
  readonly column: number;
  readonly row: number;
  /** One object for all the cells that hold the same. */
  readonly oriented: OrientedTile;
  /** How far it lies from its usual place in the cell. */
  readonly shift?: Point;
}

/** A picture that is laid out apart from its owner's shape. `x` and `y` lead to its middle. */
export interface Look extends Point, Size {
  readonly tile: Tile;
  readonly opacity: number;
  /** Fills the box with copies instead of stretching. One of them starts this far into it. */
  readonly repeatsFrom?: Point;
  /** Keeps these borders as they are, and fills the room between with copies. */
  readonly borders?: Readonly<Record<"left" | "right" | "top" | "bottom", number>>;
}

export interface Lettering {
  readonly text: string;
  readonly fontfamily: string;
  readonly pixelsize: number;
  readonly color: string;
  readonly bold: boolean;
  readonly wrap: boolean;
  readonly italic?: boolean;
  readonly underline?: boolean;
  readonly strikeout?: boolean;
  /** By default true. */
  readonly kerning?: boolean;
  readonly halign: "left" | "center" | "right" | "justify";
  readonly valign: "top" | "center" | "bottom";
}

export type Shape = "rectangle" | "ellipse" | "capsule" | "point" | "polygon" | "polyline";

export interface MapObject extends Described, Point, Size {
  readonly id: ObjectId;
  readonly name: string;
  readonly shape: Shape;
  /** What it was in the editor, if a slanted map has made a polygon of it. */
  readonly drawnAs?: Shape;
  readonly points: readonly Point[] | undefined;
  /** Degrees clockwise, about `x` and `y`. */
  readonly rotation: number;
  /** 0 if it is hidden. */
  readonly opacity: number;
  readonly oriented: OrientedTile | undefined;
  readonly lettering: Lettering | undefined;
  /** From its middle. */
  readonly look?: Look;
}

/** What groups pass on to the layers in them. */
export interface Inherited {
  readonly offset: Point;
  /** 0 if it is hidden. */
  readonly opacity: number;
  /** Red, green, blue and alpha, from 0 to 1. */
  readonly tint: readonly number[];
  /** The share of the camera's movement that the layer scrolls by. */
  readonly parallax: Point;
  readonly blend: keyof typeof BlendMode;
  /** The innermost. */
  readonly group?: Group;
  readonly properties: Properties;
}

export const PLAIN_LAYER: Inherited = {
  offset: { x: 0, y: 0 },
  opacity: 1,
  tint: [1, 1, 1, 1],
  parallax: { x: 1, y: 1 },
  blend: "normal",
  properties: new Map(),
};

interface LayerOf<Kind> extends Described, Inherited {
  readonly kind: Kind;
  readonly name: string;
}

/** Tiles and objects are in the order in which they are drawn. */
export type TileLayer = LayerOf<"tiles"> & {
  readonly tiles: readonly PlacedTile[];
  /** Whether tiles may share a cell, or be shifted over one another. */
  readonly isStacked?: boolean;
};
export type ObjectLayer = LayerOf<"objects"> & { readonly objects: readonly MapObject[] };
export type ImageLayer = LayerOf<"image"> & {
  readonly picture: Picture | undefined;
  /** The axes along which copies of the picture go on without end. */
  readonly repeats?: { readonly x: boolean; readonly y: boolean };
  /** In place of a whole `picture`. It counts from the layer's offset. */
  readonly look?: Look;
};
export type Layer = TileLayer | ObjectLayer | ImageLayer;

/** How the cells of a map that is not orthogonal lie. The fields are those of the resource `Grid`. */
export interface Projection {
  readonly orientation: "isometric" | "staggered" | "hexagonal" | "oblique";
  readonly staggerAxis: "x" | "y";
  readonly staggerIndex: "odd" | "even";
  readonly sideLength: number;
  readonly skewX: number;
  readonly skewY: number;
  /** An isometric map's origin is as far left as the corner of this many rows. */
  readonly rows: number;
}

export interface GameMap extends Described {
  readonly cell: Size;
  /** Objects have been projected already: their places and corners are as the eye sees them. */
  readonly projection?: Projection;
  /** In cells. For an infinite map, the smallest rectangle that holds its tiles. */
  readonly area: Point & Size;
  /** `#rrggbb` */
  readonly background: string | undefined;
  /** With the middle of the view here, parallax moves no layer. By default the map's origin. */
  readonly parallaxOrigin?: Point;
  /** These get frames even if no layer uses them. */
  readonly spareTiles?: readonly Tile[];
  /** The groups that are to be entities. */
  readonly groups?: readonly Group[];
  /** What its tilesets say of themselves. */
  readonly tilesets?: readonly Named[];
  /** The lowest first. */
  readonly layers: readonly Layer[];
}
