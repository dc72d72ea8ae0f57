import { PNG } from "pngjs";
import type { Plugin, World } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { TiledData, TiledObject } from "tickloom/components/tiled";
import type { TiledOptions } from "tickloom/systems/tiled";
import { hostWith, play } from "../../support/play.ts";

export type Files = Parameters<typeof hostWith>[0];

export const FLIP_X = 0x8000_0000;
export const FLIP_Y = 0x4000_0000;
export const FLIP_DIAGONAL = 0x2000_0000;

export const blank = (width: number, height: number) => PNG.sync.write(new PNG({ width, height }));

/** Four tiles of 16 pixels, in two rows. */
export const tileset = (tiles = "", attributes = 'firstgid="1"', image = "tiles.png") =>
  `<tileset ${attributes} name="cave" tilewidth="16" tileheight="16"><image source="${image}"/>${tiles}</tileset>`;

/** A map of 4 by 2 cells, unless `attributes` say otherwise. */
export function tmx(content: string, attributes: object = {}) {
  const size = { width: 4, height: 2, tilewidth: 16, tileheight: 16 };
  const all = Object.entries({
    version: "1.10",
    orientation: "orthogonal",
    ...size,
    ...attributes,
  });
  const head = all.map(([key, value]) => `${key}="${value}"`).join(" ");
  return `<?xml version="1.0" encoding="UTF-8"?>\n<map ${head}>\n${content}\n</map>\n`;
}

export const layer = (rows: number[][], attributes = "", content = "") =>
  `<layer name="ground" width="${rows[0].length}" height="${rows.length}" ${attributes}>${content}<data encoding="csv">\n${rows.join(",\n")}\n</data></layer>`;

export const objects = (...list: string[]) => `<objectgroup>\n${list.join("\n")}\n</objectgroup>`;

/** A value's type follows from it, unless it is given as `[type, value]`. */
export function properties(values: Record<string, unknown>) {
  const types: Record<string, string> = { boolean: "bool", number: "float", string: "string" };
  const list = Object.entries(values).map(([name, given]) => {
    const [type, value] = Array.isArray(given) ? given : [types[typeof given], given];
    return `<property name="${name}" type="${type}" value="${value}"/>`;
  });
  return `<properties>${list.join("")}</properties>`;
}

export interface Setting {
  files?: Files;
  options?: Partial<TiledOptions>;
  scene?: object;
  /** For the host, by the names that `scene` lists. */
  plugins?: Record<string, Plugin>;
}

/** Plays a scene that names the map. An object is a `.tmj`. */
export function playMap(map: Files[string], { files, options, scene, plugins }: Setting = {}) {
  const tiled = { map: "level.tmx", ...options };
  const host = hostWith({
    "game.scene.json": { plugins: ["collision", "tiled"], tiled, entities: [], ...scene },
    "tiles.png": blank(32, 32),
    [tiled.map]: map,
    ...files,
  });
  return play("game.scene.json", { host: { ...host, plugins: { ...host.plugins, ...plugins } } });
}

/** Each sprite as its tile, its place and its flips, in the order of ids. */
export function spritesOf(world: World) {
  return Array.from(world.query(Sprite), (id) => {
    const { frame, flipX, flipY, flipDiagonal } = world.read(id, Sprite);
    const { x, y } = world.read(id, Position);
    const flips = `${flipX ? "x" : ""}${flipY ? "y" : ""}${flipDiagonal ? "d" : ""}`;
    return `${frame?.split("/").at(-1)}${flips} at ${x},${y}`;
  });
}

/** The row of TiledData that an entity names. */
export function dataOf(world: World, id: number) {
  const { data } = world.read(id, TiledObject);
  return data ? world.table(TiledData).get(data) : undefined;
}
