// The second level, written with the builder: rings of hedge around the moths' nest.
import { defineScene } from "tickloom";
import { buildGrid } from "tickloom/systems/grid";
import { maze } from "tickloom/systems/maze";
import { gardenLook } from "../look/index.ts";

const SIZE = 17;
const LAST = SIZE - 1;
const MIDDLE = LAST / 2;

type Run = readonly [fromColumn: number, fromRow: number, toColumn: number, toRow: number];

/** The top left quarter, which is mirrored to the other three. */
// biome-ignore format: a line for each ring
const HEDGES: readonly Run[] = [
  [0, 0, 7, 0], [0, 1, 0, 8],
  [2, 2, 4, 2], [2, 3, 2, 4], [6, 2, 8, 2], [2, 6, 2, 8],
  [4, 4, 7, 4], [4, 5, 4, 7],
  [6, 6, 7, 6], [6, 7, 6, 8],
];

function isHedge(column: number, row: number): boolean {
  const x = Math.min(column, LAST - column);
  const y = Math.min(row, LAST - row);
  return HEDGES.some(
    ([left, top, right, bottom]) => x >= left && x <= right && y >= top && y <= bottom,
  );
}

const tunnel = (direction: string) => ({ prefab: "tunnel", components: { Tunnel: { direction } } });

const grid = buildGrid({ width: SIZE, height: SIZE }, (place) => {
  place.a(tunnel("up")).at(MIDDLE, 0);
  place.a(tunnel("down")).at(MIDDLE, LAST);
  place.a("door").at(MIDDLE, 6);
  place.a("door").at(MIDDLE, 10);
  place.a("nest").from(7, 7).to(7, 9);
  place.a("nest").from(9, 7).to(9, 9);

  const treats = new Map([
    [`${MIDDLE},15`, "stand"],
    [`${MIDDLE},5`, "fruit"],
    [`1,${MIDDLE}`, "oil"],
    [`15,${MIDDLE}`, "oil"],
  ]);
  for (let row = 0; row < SIZE; row++) {
    for (let column = 0; column < SIZE; column++) {
      const ring = Math.min(column, row, LAST - column, LAST - row);
      if (isHedge(column, row)) place.a("hedge").at(column, row);
      else if (ring >= 1 && ring <= 5)
        place.a(treats.get(`${column},${row}`) ?? "spark").at(column, row);
    }
  }
});

export default defineScene({
  name: "The Plum Orchard",
  plugins: [maze, gardenLook],
  include: ["../cast.json"],
  resources: {
    Level: { number: 2, next: "./terraces.scene.json" },
    MazeRules: { heroStep: 0.22, ghostStep: 0.3, fleeStep: 0.45 },
    Season: { sky: "#120a1a", path: "#3a2630", hedge: "#5d2f63", blossom: "#ffb8d9" },
  },
  grid,
  entities: [],
});
