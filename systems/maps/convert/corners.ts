import type { Point } from "../model.ts";
import { type Figure, type Outline, plus, turn } from "./geometry.ts";

/** An ellipse, or the two ends of a capsule, gets four times as many. */
const SIDES_OF_A_QUARTER = 6;

/** The corners of the shape that an outline stands for, in order. A curve gets many. */
export function cornersOf(outline: Outline): Point[] {
  const { across, down } = outline.figure;
  return ownCorners(outline.figure).map(({ x, y }) =>
    plus(outline, { x: x * across.x + y * down.x, y: x * across.y + y * down.y }),
  );
}

function ownCorners({ shape, width, height, points }: Figure): readonly Point[] {
  if (points) return points;
  const radius = shape === "capsule" ? Math.min(width, height) / 2 : 0;
  const round = shape === "ellipse" ? { x: width / 2, y: height / 2 } : { x: radius, y: radius };
  const count = shape === "rectangle" ? 1 : SIDES_OF_A_QUARTER + 1;
  return [0, 90, 180, 270].flatMap((quarter) => {
    const corner = turn({ x: 1, y: 1 }, quarter);
    return Array.from({ length: count }, (_, step) => {
      const { x, y } = turn({ x: 1, y: 0 }, quarter + (90 * step) / SIDES_OF_A_QUARTER);
      return {
        x: corner.x * (width / 2 - round.x) + x * round.x,
        y: corner.y * (height / 2 - round.y) + y * round.y,
      };
    });
  });
}
