export interface Workload {
  readonly orientation: "orthogonal" | "isometric";
  /** Tiles along each side. */
  readonly side: number;
  /** Left out, the tiles are what the importer makes of them by itself. */
  readonly scenery?: true;
  /** What the trees are to a walker. */
  readonly trees: "walls" | "colliders";
}

export const WIDTH = 960;
export const HEIGHT = 540;
export const CELL = 32;

/**
 * Ground with animated water, and a sorted layer with a solid tree on about one cell in twelve. What
 * lies round the middle is the same at any size, so that all show the same picture. Without `scenery`
 * a tree has no ground under it, which keeps the map below the size at which it would be scenery anyway.
 */
export function mapOf({ orientation, side, scenery }: Workload): object {
  const isTree = (noise: number) => noise % 13 === 0;
  const groundOf = (noise: number) => (scenery || !isTree(noise) ? 1 + (noise % 4) : 0);
  const cellsOf = (tileOf: (noise: number) => number) =>
    Array.from({ length: side * side }, (_, cell) => {
      const [column, row] = [(cell % side) - side / 2, Math.floor(cell / side) - side / 2];
      return tileOf(Math.imul(Math.imul(column, 0x9e3779b1) ^ (row * 7919), 0x85ebca6b) >>> 20);
    });
  const layer = { type: "tilelayer", width: side, height: side };
  const frames = [3, 2].map((tileid) => ({ tileid, duration: 250 }));
  const tileset = { image: "tiles.png", tilewidth: CELL };
  return {
    type: "map",
    orientation,
    width: side,
    height: side,
    tilewidth: CELL,
    tileheight: orientation === "isometric" ? CELL / 2 : CELL,
    tilesets: [
      {
        ...tileset,
        firstgid: 1,
        name: "ground",
        tileheight: CELL,
        tiles: [{ id: 3, animation: frames }],
      },
      { ...tileset, firstgid: 9, name: "trees", tileheight: 2 * CELL },
    ],
    layers: [
      { ...layer, name: "ground", data: cellsOf(groundOf) },
      {
        ...layer,
        name: "trees",
        data: cellsOf((noise) => (isTree(noise) ? 9 + (noise % 4) : 0)),
        properties: [
          { name: "layer", type: "int", value: 0 },
          { name: "solid", type: "bool", value: true },
        ],
      },
    ],
  };
}
