import { FixedWalls } from "tickloom/components/grid";
import { SceneryData } from "tickloom/components/scenery";
import { colourOf } from "../colours.ts";
import type { GameMap, Point, TileLayer } from "../model.ts";
import type { Stacked } from "./art.ts";
import type { Components, Conversion, Values } from "./conversion.ts";
import { styleOf } from "./style.ts";

/** Below this, entities cost little, and a game can change them. */
export const MOST_TILE_ENTITIES = 100_000;
/** Empty spots that a run goes on through, since a new one takes about as much room. */
const LONGEST_GAP = 24;

interface Run extends Point {
  readonly stepX: number;
  readonly stepY: number;
  readonly tiles: number[];
}

export function tileCountOf({ layers }: GameMap): number {
  return layers.reduce((sum, it) => sum + (it.kind === "tiles" ? it.tiles.length : 0), 0);
}

/** Whether the map's plain tiles are to be scenery. If so, it brings in the plugin. */
export async function chooseScenery({
  scene,
  map,
  name,
  settings,
  format,
}: Conversion): Promise<boolean> {
  const most = (!map.projection && format.promisedTileEntities) || MOST_TILE_ENTITIES;
  const tiles = tileCountOf(map);
  const isScenery = settings.scenery ?? tiles > most;
  if (isScenery) await scene.addPlugin("scenery");
  else if (settings.scenery === undefined && tiles > MOST_TILE_ENTITIES) {
    globalThis.console?.warn(
      `The map "${name}" has ${tiles} tiles, and an entity for each is slow. Add "scenery": true to draw only those in view, or false to keep the entities.`,
    );
  }
  return isScenery;
}

/** Gathers the plain tiles of one layer, and its walls, into rows of tables. */
export class SceneryLayer {
  readonly #looks: Values[] = [];
  readonly #runs: Run[] = [];
  readonly #walls: number[] = [];
  /** From a tile to the next on its line. */
  readonly #step: Point;

  constructor(
    private readonly conversion: Conversion,
    private readonly layer: Stacked<TileLayer>,
  ) {
    const { cell, projection } = conversion.map;
    const sideways = projection?.staggerAxis === "x" ? projection.sideLength : 0;
    this.#step = conversion.offset({ x: cell.width + sideways, y: projection?.skewY ?? 0 });
  }

  /** Gives the number for `add`. `offset` leads from the tile's spot to the middle of its picture. */
  addLook({ Sprite, Animation, Rotation }: Components, offset: Point): number {
    const { frame, width, height, flipX, flipY, flipDiagonal } = Sprite;
    const opacity = (Sprite.opacity as number) / this.layer.opacity;
    const look = { frame, width, height, flipX, flipY, flipDiagonal, opacity };
    return this.#looks.push({ ...look, ...offset, ...Animation, ...Rotation });
  }

  add(look: number, spot: Point): void {
    const run = this.#runs.at(-1);
    const index = run ? indexIn(run, spot) : -1;
    if (run && index >= run.tiles.length && index <= run.tiles.length + LONGEST_GAP) {
      while (run.tiles.length < index) run.tiles.push(0);
      run.tiles.push(look);
      return;
    }
    // A layer that is drawn from right to left shows that by its second tile.
    const sign = run?.tiles.length === 1 && index < 0 && index >= -LONGEST_GAP ? -1 : 0;
    if (run && sign) {
      const tiles = [...run.tiles, ...new Array(-index - 1).fill(0), look];
      this.#runs[this.#runs.length - 1] = {
        ...run,
        stepX: 0 - run.stepX,
        stepY: 0 - run.stepY,
        tiles,
      };
    } else this.#runs.push({ ...spot, stepX: this.#step.x, stepY: this.#step.y, tiles: [look] });
  }

  addWall(column: number, row: number): void {
    this.#walls.push(row * this.conversion.map.area.width + column);
  }

  flush(): void {
    const { conversion, layer } = this;
    const { scene } = conversion;
    const name = conversion.freshName(`${layer.name} scenery`);
    if (this.#walls.length > 0) scene.addRow(FixedWalls, name, { runs: runsOf(this.#walls) });
    if (this.#runs.length === 0) return;
    scene.addRow(SceneryData, name, { looks: this.#looks, runs: this.#runs }, layer.place);
    const { opacity, depth } = layer;
    const Scenery = { data: name, tint: colourOf(layer.tint), opacity, layer: depth };
    scene.addEntity({ name, components: { Scenery, ...styleOf(conversion, layer) } }, layer.place);
  }
}

/** Which of a run's spots this is, or NaN if it is none. */
function indexIn({ x, y, stepX, stepY }: Run, spot: Point): number {
  const index = Math.round((spot.x - x) / stepX);
  const astray = Math.abs(x + index * stepX - spot.x) + Math.abs(y + index * stepY - spot.y);
  return astray < 1e-6 * Math.abs(stepX) ? index : Number.NaN;
}

/** Pairs of a first cell and a count. */
function runsOf(cells: readonly number[]): number[] {
  const runs: number[] = [];
  for (const cell of Uint32Array.from(cells).sort()) {
    const last = runs.length - 1;
    if (runs[last - 1] + runs[last] === cell) runs[last]++;
    else runs.push(cell, 1);
  }
  return runs;
}
