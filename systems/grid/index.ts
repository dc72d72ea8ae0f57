import { definePlugin } from "tickloom";
import { Cell, Glide, Grid, SpawnPoint, Spawns, Tunnel, Wall } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import {
  cellsAreOnTheMap,
  spawnPointsAreOpen,
  spawnPointsExist,
  tunnelsArePaired,
} from "./checks.ts";
import {
  followCells,
  followSlantedCells,
  glideToCells,
  glideToSlantedCells,
} from "./follow-cells.ts";
import { gridKey, Legends } from "./grid-key.ts";
import { startAtSpawnPoints } from "./start-at-spawn-points.ts";

export { buildGrid, type Placer } from "./builder.ts";
export { cellName } from "./cells.ts";
export { COLUMN_STEP, DIRECTIONS, opposite, ROW_STEP } from "./directions.ts";
export { type DistanceField, UNREACHABLE } from "./distance-field.ts";
export { cellAtPoint, centreOfCell } from "./geometry.ts";
export type { GridData } from "./grid-key.ts";
export {
  type GridFailure,
  type GridMap,
  type GridResult,
  gridOf,
  type Placement,
} from "./grid-map.ts";
export { Layout, type Thing } from "./layout.ts";
export { NO_CELL } from "./occupancy.ts";
export { costFrom, directionAt, type FlowField, nextCell } from "./paths/flow-field.ts";
export {
  findPath,
  flowField,
  nearestReachable,
  type PathOptions,
  wouldBlock,
} from "./paths/index.ts";

/** Maps of cells, from a scene's `"grid"` key. It keeps each Position in step with its Cell. */
export const grid = definePlugin({
  name: "grid",
  components: [Cell, Wall, Tunnel, SpawnPoint, Spawns, Glide, Position],
  resources: [Grid],
  tables: [Legends],
  sceneKeys: [gridKey],
  checks: [cellsAreOnTheMap, spawnPointsExist, spawnPointsAreOpen, tunnelsArePaired],
  setup: [startAtSpawnPoints, followCells, glideToCells, followSlantedCells, glideToSlantedCells],
  late: [followCells, glideToCells, followSlantedCells, glideToSlantedCells],
});
