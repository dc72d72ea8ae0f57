import { LONGEST_SIDE, MOST_CELLS } from "tickloom/components/grid";

export interface Coordinates {
  readonly column: number;
  readonly row: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export function isInside({ width, height }: Size, column: number, row: number): boolean {
  return column >>> 0 === column && row >>> 0 === row && column < width && row < height;
}

/** A cell as messages name it: `column 3, row 0`. */
export function cellName({ column, row }: Coordinates): string {
  return `column ${column}, row ${row}`;
}

export function outsideProblem(size: Size, column: number, row: number): string | undefined {
  if (isInside(size, column, row)) return undefined;
  const cells = `columns 0 to ${size.width - 1} and rows 0 to ${size.height - 1}`;
  return `${cellName({ column, row })} is outside the map, which has ${cells}.`;
}

export function sizeProblem({ width, height }: Size): string | undefined {
  const fits = (side: number) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE;
  if (fits(width) && fits(height) && width * height <= MOST_CELLS) return undefined;
  return `a grid has from 1 to ${LONGEST_SIDE} cells a side and at most ${MOST_CELLS} in all, not ${width} by ${height}.`;
}
