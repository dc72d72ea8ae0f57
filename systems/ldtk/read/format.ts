import * as z from "zod/mini";

// The parts of LDtk's JSON that are read, from version 0.5 on. A default stands for what the
// versions before that key did.

const count = z.int().check(z.minimum(0));
const pixels = z.int().check(z.minimum(1));
const share = z.number().check(z.minimum(0), z.maximum(1));
const pair = z.tuple([z.number(), z.number()]);
const rectangle = z.tuple([z.number(), z.number(), z.number(), z.number()]);
const zero = z._default(z.number(), 0);
const colour = z.string().check(z.regex(/^#[\da-f]{6}$/i, 'expected a colour such as "#40465b".'));
const listOf = <Item extends z.ZodMiniType>(item: Item) => z._default(z.array(item), []);
/** Checked later, and only if it is used. */
const unread = z.custom<readonly unknown[]>(Array.isArray, "expected a list.");

export const tileRectFormat = z.object({
  tilesetUid: z.int(),
  x: count,
  y: count,
  w: pixels,
  h: pixels,
});
export type TileRect = z.output<typeof tileRectFormat>;

/** Before 1.0, an entity's tile. */
const oldTileRect = z.pipe(
  z.object({ tilesetUid: z.int(), srcRect: rectangle }),
  z.transform(({ tilesetUid, srcRect: [x, y, w, h] }): TileRect => ({ tilesetUid, x, y, w, h })),
);

export const pointFormat = z.object({ cx: z.number(), cy: z.number() });
export const referenceFormat = z.object({ entityIid: z.string(), levelIid: z.string() });

const field = z.object({ __identifier: z.string(), __type: z.string(), __value: z.unknown() });
export type FieldData = z.output<typeof field>;

const tileset = z.object({
  uid: z.int(),
  identifier: z.string(),
  /** None for the editor's own icons, and before a picture is chosen. */
  relPath: z.nullish(z.string()),
  /** Set for those icons. */
  embedAtlas: z.nullish(z.string()),
  pxWid: zero,
  pxHei: zero,
  tileGridSize: pixels,
  spacing: z._default(count, 0),
  padding: z._default(count, 0),
  enumTags: listOf(z.object({ enumValueId: z.string(), tileIds: z.array(z.int()) })),
  customData: listOf(z.object({ tileId: z.int(), data: z.string() })),
});
export type TilesetData = z.output<typeof tileset>;

const layerDefinition = z.object({
  uid: z.int(),
  identifier: z.string(),
  /** Before 0.6, layers named their tileset only here. */
  tilesetDefUid: z.nullish(z.int()),
  autoTilesetDefUid: z.nullish(z.int()),
  tilePivotX: zero,
  tilePivotY: zero,
  parallaxFactorX: zero,
  parallaxFactorY: zero,
  parallaxScaling: z._default(z.boolean(), true),
  intGridValues: listOf(
    z.object({
      value: z.optional(z.int()),
      identifier: z.nullish(z.string()),
      color: colour,
      groupUid: zero,
    }),
  ),
  intGridValuesGroups: listOf(z.object({ uid: z.int(), identifier: z.nullish(z.string()) })),
});
export type LayerDefinition = z.output<typeof layerDefinition>;

const entityDefinition = z.object({
  uid: z.int(),
  identifier: z.string(),
  width: count,
  height: count,
  resizableX: z._default(z.boolean(), false),
  resizableY: z._default(z.boolean(), false),
  pivotX: zero,
  pivotY: zero,
  color: colour,
  tags: listOf(z.string()),
  renderMode: z._default(z.string(), "Rectangle"),
  hollow: z._default(z.boolean(), false),
  fillOpacity: z._default(share, 1),
  tileOpacity: z._default(share, 1),
  tileRect: z.nullish(tileRectFormat),
  tileRenderMode: z._default(z.string(), "Stretch"),
  /** Top, right, bottom and left. */
  nineSliceBorders: listOf(count),
});
export type EntityDefinition = z.output<typeof entityDefinition>;

/** What the project's file says of a level, even of one that has a file of its own. */
const levelHead = z.object({
  identifier: z.string(),
  iid: z.optional(z.string()),
  worldX: zero,
  worldY: zero,
  worldDepth: z._default(z.int(), 0),
  pxWid: pixels,
  pxHei: pixels,
  externalRelPath: z.nullish(z.string()),
});
export type LevelHead = z.output<typeof levelHead>;

const worldKeys = { worldLayout: z.nullish(z.string()), levels: listOf(levelHead) };

export const projectFormat = z.object({
  ...worldKeys,
  bgColor: z.optional(colour),
  worlds: listOf(z.object({ identifier: z.string(), ...worldKeys })),
  defs: z.object({
    layers: listOf(layerDefinition),
    entities: listOf(entityDefinition),
    tilesets: listOf(tileset),
  }),
});
export type ProjectData = z.output<typeof projectFormat>;

export const levelFormat = z.object({
  __bgColor: z.optional(colour),
  bgRelPath: z.nullish(z.string()),
  bgPos: z.nullish(z.string()),
  bgPivotX: z._default(z.number(), 0.5),
  bgPivotY: z._default(z.number(), 0.5),
  __bgPos: z.nullish(z.object({ topLeftPx: pair, scale: pair, cropRect: rectangle })),
  fieldInstances: listOf(field),
  /** The topmost first. */
  layerInstances: unread,
});
export type LevelData = z.output<typeof levelFormat>;

export const layerFormat = z.object({
  __identifier: z.string(),
  __type: z.enum(["IntGrid", "Entities", "Tiles", "AutoLayer"]),
  __cWid: count,
  __cHei: count,
  __gridSize: pixels,
  __opacity: z._default(share, 1),
  __pxTotalOffsetX: zero,
  __pxTotalOffsetY: zero,
  __tilesetDefUid: z.nullish(z.int()),
  layerDefUid: z.int(),
  visible: z._default(z.boolean(), true),
  intGridCsv: z.optional(unread),
  /** Before 0.8: only the cells that are filled, with values from 0. */
  intGrid: z.nullish(z.array(z.object({ coordId: count, v: count }))),
  autoLayerTiles: z._default(unread, []),
  gridTiles: z._default(unread, []),
  entityInstances: z._default(unread, []),
});
export type LayerData = z.output<typeof layerFormat>;

export const intGridFormat = z.array(count);

export const tilesFormat = z.array(
  z.object({
    px: pair,
    src: z.tuple([count, count]),
    /** 1 mirrors it from left to right, and 2 from top to bottom. */
    f: z._default(count.check(z.maximum(3)), 0),
    a: z._default(share, 1),
  }),
);

export const entityFormat = z.object({
  __identifier: z.string(),
  __pivot: z.optional(pair),
  __tile: z.nullish(z.union([tileRectFormat, oldTileRect])),
  __smartColor: z.optional(colour),
  iid: z.optional(z.string()),
  defUid: z.int(),
  px: pair,
  width: z.optional(count),
  height: z.optional(count),
  fieldInstances: listOf(field),
});
export type EntityData = z.output<typeof entityFormat>;
