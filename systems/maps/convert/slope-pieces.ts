import type { Place } from "tickloom";
import { convexPieces, crossingIn, distinctPoints, signedArea } from "../../physics/polygons.ts";
import type { Point } from "../model.ts";
import type { Components, Conversion } from "./conversion.ts";
import { cornersOf } from "./corners.ts";
import { boxAround, type Outline } from "./geometry.ts";

/** Cutting a polygon up takes time that grows faster than its number of corners. */
const MOST_CORNERS = 512;
/** A body is tested against each side of a piece that it is near. */
const MOST_IN_A_PIECE = 32;

/** A shape as convex pieces, or a polyline as thin lines: each a Collider, and most a Slope too. */
export function slopePieces(conversion: Conversion, outline: Outline, place: Place): Components[] {
  const isLine = outline.figure.shape === "polyline";
  const all = cornersOf(outline).map((corner) => conversion.offset(corner));
  const corners = distinctPoints(
    all.map(({ x }) => x),
    all.map(({ y }) => y),
    !isLine,
  );
  if (isLine) return corners.slice(1).map((to, index) => pieceOf([corners[index], to]));
  const problem = problemOf(corners);
  if (problem) return place.report(`this collision shape ${problem}`) ?? [];
  if (signedArea(corners) < 0) corners.reverse();
  return convexPieces(corners).flatMap(halved).map(pieceOf);
}

function problemOf(corners: readonly Point[]): string | undefined {
  if (corners.length > MOST_CORNERS) {
    return `has ${corners.length} corners, and at most ${MOST_CORNERS} are allowed. Split it, or make it a polyline.`;
  }
  if (crossingIn(corners)) return "crosses or touches itself. Move its corners apart, or split it.";
  return signedArea(corners) === 0 ? "has no area. Make it a polyline." : undefined;
}

function halved(corners: Point[]): Point[][] {
  if (corners.length <= MOST_IN_A_PIECE) return [corners];
  const middle = corners.length >> 1;
  return [corners.slice(0, middle + 1), [...corners.slice(middle), corners[0]]].flatMap(halved);
}

function pieceOf(corners: readonly Point[]): Components {
  const { x: offsetX, y: offsetY, width, height } = boxAround(corners);
  const Collider = { width, height, radius: 0, offsetX, offsetY };
  const x = corners.map((corner) => Math.fround(corner.x - offsetX));
  const y = corners.map((corner) => Math.fround(corner.y - offsetY));
  const isBox = x.every((_, index) => x[index] === x.at(index - 1) || y[index] === y.at(index - 1));
  return isBox ? { Collider } : { Collider, Slope: { x, y } };
}
