import type { RowOf } from "tickloom";
import type { Clips, Frames } from "tickloom/components/graphics";
import * as z from "zod/mini";
import type { Size } from "./image-size.ts";

/** `page` counts an atlas's pictures from 0. */
export type SheetFrame = Omit<RowOf<typeof Frames>, "image"> & { readonly page?: number };
export type SheetClip = RowOf<typeof Clips>;

/** The parts of one image or atlas, by their names within it. */
export interface Sheet {
  readonly frames: ReadonlyMap<string, SheetFrame>;
  readonly clips: ReadonlyMap<string, SheetClip>;
}

/** A `row` column has 16 bits. */
export const MOST_FRAMES = 65_535;

const cell = z.number().check(z.positive());
const gap = z._default(z.number().check(z.nonnegative()), 0);

/** In pixels: a cell's size, the border around all cells, and the gap between two. */
export const gridSchema = z.strictObject({ width: cell, height: cell, margin: gap, spacing: gap });

/** Numbers the whole cells from 0, row by row from the top left. */
export function cutGrid(image: Size, grid: z.output<typeof gridSchema> | undefined): Sheet {
  const frames = new Map<string, SheetFrame>();
  if (!grid) return { frames, clips: new Map() };
  const { width, height, margin, spacing } = grid;
  const cellsIn = (length: number, size: number) =>
    Math.max(0, Math.floor((length - margin + spacing) / (size + spacing)));
  const columns = cellsIn(image.width, width);
  const count = columns * cellsIn(image.height, height);
  if (count < 1 || count > MOST_FRAMES) {
    throw new Error(
      `the grid cuts the picture's ${image.width} by ${image.height} pixels into ${count} frames, but from 1 to ${MOST_FRAMES} are allowed. Give the size of one cell, in pixels.`,
    );
  }
  for (let index = 0; index < count; index++) {
    const x = margin + (index % columns) * (width + spacing);
    const y = margin + Math.floor(index / columns) * (height + spacing);
    frames.set(String(index), { x, y, width, height, rotated: false });
  }
  return { frames, clips: new Map() };
}

/** Sorted with "run9" before "run10", and alike in every locale. */
export function inNumberOrder(names: readonly string[]): string[] {
  const keyOf = (name: string) => name.replace(/\d+/g, (digits) => digits.padStart(16, "0"));
  return names.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : Number(keyOf(a) > keyOf(b))));
}
