import { type RowOf, unknownName, type World } from "tickloom";
import { LdtkIntGrids, LdtkLevel, LdtkLevels } from "tickloom/components/ldtk";

/** A level of the project: its name, and where it lies from the one that is loaded. */
export type LevelInfo = RowOf<typeof LdtkLevels> & { readonly name: string };

/** The level that is loaded. An error in a scene that has none. */
export function currentLevel(world: World): LevelInfo {
  const { name } = world.resource(LdtkLevel);
  if (name === null) throw new Error('This scene has no LDtk level. Give it the key "ldtk".');
  return { name, ...world.table(LdtkLevels).get(name) };
}

/** The level that holds a point, among those of the present world and depth. */
export function levelAt(world: World, x: number, y: number): LevelInfo | undefined {
  const here = currentLevel(world);
  if (holds(here, x, y)) return here;
  const levels = world.table(LdtkLevels);
  const name = levels.names.find((name) => {
    const level = levels.get(name);
    return level.world === here.world && level.depth === here.depth && holds(level, x, y);
  });
  return name === undefined ? undefined : { name, ...levels.get(name) };
}

export function holds(level: RowOf<typeof LdtkLevels>, x: number, y: number): boolean {
  return x >= level.left && x < level.right && y <= level.top && y > level.bottom;
}

/** The value that an IntGrid layer has at a point, or 0 where it has none. */
export function intGridAt(world: World, layer: string, x: number, y: number): number {
  const grids = world.table(LdtkIntGrids);
  let isKnown = false;
  for (let code = 1; code <= grids.names.length; code++) {
    const { layer: name, left, top, cellSize, columns, values } = grids.at(code);
    if (name !== layer) continue;
    isKnown = true;
    const column = Math.floor((x - left) / cellSize);
    const row = Math.floor((top - y) / cellSize);
    const value = column >= 0 && column < columns && row >= 0 && values[row * columns + column];
    if (value) return value;
  }
  if (isKnown) return 0;
  const known = new Set(grids.names.map((name) => grids.get(name).layer));
  throw new Error(`intGridAt: ${unknownName("IntGrid layer", layer, known)}`);
}
