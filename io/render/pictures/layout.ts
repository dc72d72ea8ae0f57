import { MathUtils } from "three";
import { Shelves, type Spot } from "./shelves.ts";

/** In texels. A page is wider or taller only to hold such a picture. */
export const USUAL_PAGE = 2048;
/** Pictures start on multiples of this, so that their smaller copies line up with their frames. */
const ALIGNMENT = 16;

interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Place extends Spot {
  /** The picture is stored with its x and y swapped. */
  readonly isTransposed: boolean;
}

/** The size and number of the pages, and each picture's place on them. */
export interface Layout extends Size {
  readonly pages: number;
  readonly places: readonly Place[];
}

export function layOut(pictures: readonly Size[]): Layout {
  const boxes = pictures.map(({ width, height }, index) => {
    // Long pictures all lie one way, or a page would have to be that long in both.
    const isTransposed = height > Math.max(width, USUAL_PAGE);
    const [across, down] = isTransposed ? [height, width] : [width, height];
    return { index, isTransposed, width: roundUp(across), height: roundUp(down) };
  });
  const { width, height } = pageFor(boxes);
  const shelves = new Shelves(width, height);
  const places = new Array<Place>(boxes.length);
  for (const box of boxes.sort((a, b) => b.height - a.height)) {
    places[box.index] = { ...shelves.add(box.width, box.height), isTransposed: box.isTransposed };
  }
  return { width, height, pages: shelves.pages, places };
}

function pageFor(boxes: readonly Size[]): Size {
  let area = ALIGNMENT;
  let widest = ALIGNMENT;
  let tallest = ALIGNMENT;
  // A page must halve evenly, as far as the smallest copy that any picture is drawn from.
  let step = ALIGNMENT;
  for (const { width, height } of boxes) {
    area = Math.min(area + width * height, USUAL_PAGE * USUAL_PAGE);
    widest = Math.max(widest, width);
    tallest = Math.max(tallest, height);
    step = Math.max(step, MathUtils.floorPowerOfTwo(Math.min(width, height)) / 2);
  }
  const width = roundUp(Math.max(widest, Math.sqrt(area)), step);
  return { width, height: roundUp(Math.max(tallest, Math.floor(area / width)), step) };
}

function roundUp(texels: number, step = ALIGNMENT): number {
  return Math.ceil(texels / step) * step;
}
