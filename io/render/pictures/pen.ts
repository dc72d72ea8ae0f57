export type Pen = OffscreenCanvasRenderingContext2D;

/** On a canvas kept in main memory, which outlives a lost GPU. */
export function createPen(width: number, height: number): Pen {
  return new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true }) as Pen;
}
