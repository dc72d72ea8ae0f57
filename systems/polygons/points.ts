export interface Points {
  readonly x: readonly number[];
  readonly y: readonly number[];
}

/** Why these points make no shape. Having none is no fault, since a rule may give them later. */
export function pointsProblem(points: Points): string | undefined {
  const { x, y } = points;
  if (x.length !== y.length) {
    return `its Polygon has ${x.length} numbers in "x" but ${y.length} in "y". Give each point one of both.`;
  }
  if (x.length === 0) return undefined;
  if (x.length < 3) return `a Polygon needs at least 3 points, not ${x.length}. For 2, use a Line.`;
  const flat = "the points of its Polygon are all in one line. Move one aside, or use a Line.";
  return numbersProblem(points) ?? (areInLine(points) ? flat : undefined);
}

export function numbersProblem(points: Points): string | undefined {
  for (const axis of ["x", "y"] as const) {
    const index = points[axis].findIndex((value) => !Number.isFinite(value));
    if (index !== -1) {
      return `its Polygon.${axis}[${index}] is ${points[axis][index]}. Each point needs finite numbers.`;
    }
  }
  return undefined;
}

/** Whether a place is filled: a line from it to the right crosses an odd number of sides. */
export function encloses({ x, y }: Points, atX: number, atY: number): boolean {
  const count = Math.min(x.length, y.length);
  let isInside = false;
  for (let to = 0, from = count - 1; to < count; from = to++) {
    if (y[from] > atY === y[to] > atY) continue;
    const crossing = x[from] + ((atY - y[from]) / (y[to] - y[from])) * (x[to] - x[from]);
    if (crossing > atX) isInside = !isInside;
  }
  return isInside;
}

function areInLine({ x, y }: Points): boolean {
  const other = x.findIndex((_, index) => x[index] !== x[0] || y[index] !== y[0]);
  if (other === -1) return true;
  const [alongX, alongY] = [x[other] - x[0], y[other] - y[0]];
  return x.every((_, index) => (x[index] - x[0]) * alongY === (y[index] - y[0]) * alongX);
}
