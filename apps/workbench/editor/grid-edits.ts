import { findNodeAtLocation, type Node } from "jsonc-parser";
import { applySplices, CannotEdit, type Splice, treeOf } from "./json-edits.ts";

export interface GridCell {
  readonly column: number;
  readonly row: number;
}

/** One UTF-16 unit of a string, as JSON writes it. */
const WRITTEN_UNIT = /\\u.{4}|\\.|./gs;
const segmenter = new Intl.Segmenter();

/** Puts a character in cells of the grid's `rows`. Cells outside the map are skipped. */
export function paintCells(text: string, cells: Iterable<GridCell>, character: string): string {
  const rows = rowsIn(text);
  const spans = new Map<number, ReturnType<typeof spansOf>>();
  const splices = new Map<number, Splice>();
  const insert = JSON.stringify(character).slice(1, -1);
  for (const { column, row } of cells) {
    if (!rows[row]) continue;
    if (!spans.has(row)) spans.set(row, spansOf(text, rows[row]));
    const span = spans.get(row)?.[column];
    if (span && span.character !== character) splices.set(span.from, { ...span, insert });
  }
  return applySplices(text, [...splices.values()]);
}

/** Exchanges two cells, so that a move loses nothing that was in its way. */
export function swapCells(text: string, a: GridCell, b: GridCell): string {
  const rows = rowsIn(text);
  const [first, second] = [a, b].map(
    ({ column, row }) => rows[row] && spansOf(text, rows[row])[column],
  );
  if (!first || !second) throw new CannotEdit("That cell is not in the grid's rows.");
  return paintCells(paintCells(text, [a], second.character), [b], first.character);
}

/** The cells on a straight stroke, with no gaps however fast the pointer went. */
export function cellsBetween(from: GridCell, to: GridCell): GridCell[] {
  const across = to.column - from.column;
  const down = to.row - from.row;
  const steps = Math.max(Math.abs(across), Math.abs(down), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    column: from.column + Math.round((across * step) / steps),
    row: from.row + Math.round((down * step) / steps),
  }));
}

function rowsIn(text: string): Node[] {
  const rows = findNodeAtLocation(treeOf(text), ["grid", "rows"])?.children;
  if (rows?.every(({ type }) => type === "string")) return rows;
  throw new CannotEdit('Painting needs a "grid" with "rows" and a "legend".');
}

/** Each character of a row as a reader sees it, and where it is written, escapes included. */
function spansOf(text: string, { offset, length, value }: Node) {
  const end = offset + length - 1;
  const starts = Array.from(
    text.slice(offset + 1, end).matchAll(WRITTEN_UNIT),
    ({ index }) => offset + 1 + index,
  );
  return Array.from(segmenter.segment(value), ({ segment, index }) => ({
    character: segment,
    from: starts[index],
    to: starts[index + segment.length] ?? end,
  }));
}
