import type { World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Sprite } from "tickloom/components/graphics";
import { LdtkData, LdtkObject } from "tickloom/components/ldtk";
import { Position } from "tickloom/components/motion";
import type { LdtkOptions } from "tickloom/systems/ldtk";
import { hostWith, play } from "../../support/play.ts";
import { blank, type Files } from "../tiled/support.ts";

// Small projects in the format of LDtk 1.5. Each layer and entity carries its own definition, as
// `definition`, and `project` gathers those.

interface Data {
  definition?: object;
  layerInstances?: Data[] | null;
  entityInstances?: Data[];
  worlds?: Data[];
  levels?: Data[];
  [key: string]: unknown;
}

const uids = new Map<string, number>();
const uidOf = (name: string) => uids.get(name) ?? uids.set(name, uids.size + 10).get(name);

/** Four tiles of 16 pixels, in two rows. */
export const TILESET = {
  uid: 1,
  identifier: "Cave",
  relPath: "tiles.png",
  pxWid: 32,
  tileGridSize: 16,
};

function layer(name: string, type: string, { definition, ...more }: Data) {
  return {
    __identifier: name,
    __type: type,
    __cWid: 4,
    __cHei: 2,
    __gridSize: 16,
    __tilesetDefUid: null,
    layerDefUid: uidOf(name),
    ...more,
    definition: { uid: uidOf(name), identifier: name, ...definition },
  };
}

export const tile = (id: number, x: number, y: number, more: Data = {}) => ({
  px: [x, y],
  src: [(id % 2) * 16, Math.floor(id / 2) * 16],
  ...more,
});

export const tiles = (gridTiles: Data[], more: Data = {}, name = "Tiles") =>
  layer(name, "Tiles", { __tilesetDefUid: 1, gridTiles, ...more });

export const intGrid = (rows: number[][], more: Data = {}, name = "Ground") =>
  layer(name, "IntGrid", {
    __cWid: rows[0].length,
    __cHei: rows.length,
    intGridCsv: rows.flat(),
    ...more,
    definition: {
      intGridValues: [
        { value: 2, identifier: "water", color: "#0000ff", groupUid: 1 },
        { value: 1, identifier: "rock", color: "#ff0000" },
      ],
      intGridValuesGroups: [{ uid: 1, identifier: "liquids" }],
      ...more.definition,
    },
  });

export const entities = (entityInstances: Data[], more: Data = {}, name = "Things") =>
  layer(name, "Entities", { entityInstances, ...more });

/** Each is `[type, value]`, by its name. */
export const fields = (values: Record<string, [string, unknown]>) => ({
  fieldInstances: Object.entries(values).map(([__identifier, [__type, __value]]) => ({
    __identifier,
    __type,
    __value,
  })),
});

export function entity(name: string, x: number, y: number, { definition, ...more }: Data = {}) {
  const uid = uidOf(`entity ${name}`);
  return {
    __identifier: name,
    defUid: uid,
    iid: `${name}-${x}-${y}`,
    px: [x, y],
    ...more,
    definition: { uid, identifier: name, width: 16, height: 16, color: "#00ff00", ...definition },
  };
}

export const rect = (x: number, y: number, w = 16, h = 16) => ({ tilesetUid: 1, x, y, w, h });

/** 64 by 32 pixels. The topmost layer comes first. */
export const level = (identifier: string, layerInstances: Data[] | null, more: Data = {}) => ({
  identifier,
  iid: `iid-${identifier}`,
  pxWid: 64,
  pxHei: 32,
  __bgColor: "#102030",
  layerInstances,
  ...more,
});

export function project(levels: Data[], { tilesets = [TILESET], ...more }: Data = {}) {
  const all = [...levels, ...(more.worlds ?? []).flatMap((world) => world.levels ?? [])];
  const layers = all.flatMap((one) => one.layerInstances ?? []);
  const definitions = (list: Data[]) => list.map(({ definition }) => definition);
  const defs = {
    layers: definitions(layers),
    entities: definitions(layers.flatMap((one) => one.entityInstances ?? [])),
    tilesets,
  };
  return { jsonVersion: "1.5.3", worldLayout: "LinearHorizontal", defs, levels, ...more };
}

export interface Setting {
  files?: Files;
  options?: Partial<LdtkOptions>;
  scene?: object;
}

export function hostOf(data: Files[string], { files, options, scene }: Setting = {}) {
  const ldtk = { project: "world.ldtk", ...options };
  return hostWith({
    "game.scene.json": { plugins: ["collision", "ldtk"], ldtk, entities: [], ...scene },
    "tiles.png": blank(32, 32),
    [ldtk.project]: data,
    ...files,
  });
}

export const playProject = (data: Files[string], setting?: Setting) =>
  play("game.scene.json", { host: hostOf(data, setting) });

export async function playLayers(layers: Data[], setting?: Setting) {
  return (await playProject(project([level("Start", layers)]), setting)).world;
}

/** Each collider as its size and its middle. */
export const boxesOf = (world: World) =>
  Array.from(world.query(Collider), (id) => {
    const { width, height, offsetX, offsetY } = world.read(id, Collider);
    const { x, y } = world.read(id, Position);
    return `${width}x${height} at ${x + offsetX},${y + offsetY}`;
  });

export const spriteOf = (world: World, index = 0) => world.read(world.query(Sprite)[index], Sprite);

export const keptBy = (world: World, name: string) =>
  world.table(LdtkData).get(world.read(world.named(name), LdtkObject).data as string).properties;
