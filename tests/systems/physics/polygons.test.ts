import { Random } from "tickloom";
import { expect, test } from "vitest";
import {
  convexPieces,
  crossingIn,
  distinctPoints,
  signedArea,
  turn,
} from "../../../systems/physics/polygons.ts";

test("any polygon is cut into convex pieces that have its area, points in a line included", () => {
  const random = new Random(3);
  let tried = 0;
  while (tried < 1500) {
    const coordinates = () =>
      Array.from({ length: 4 + (tried % 6) }, () => Math.floor(random.between(0, 5)));
    const points = distinctPoints(coordinates(), coordinates(), true);
    if (signedArea(points) <= 0 || crossingIn(points)) continue;
    tried++;
    const pieces = convexPieces(points);
    const shown = JSON.stringify(points);
    expect(
      pieces.reduce((sum, piece) => sum + signedArea(piece), 0),
      shown,
    ).toBe(signedArea(points));
    const isConvex = (piece: typeof points) =>
      piece.every((to, at) => piece.every((other) => turn(piece.at(at - 1) ?? to, to, other) >= 0));
    expect(
      pieces.every((piece) => isConvex(piece) && signedArea(piece) > 0),
      shown,
    ).toBe(true);
  }
});

test("a convex polygon stays whole", () => {
  const square = distinctPoints([0, 1, 2, 2, 0, 0], [0, 0, 0, 2, 2, 0], true);
  expect(convexPieces(square)).toEqual([square]);
});
