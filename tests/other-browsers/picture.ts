import type { PNG } from "pngjs";
import type { Tab } from "./webdriver.ts";

/** Cells of about eight pixels, within which browsers may smooth edges and letters as they like. */
const [COLUMNS, ROWS] = [80, 40];
/** Of 255, in the mean of any one of a cell's red, green and blue. */
const VISIBLE_DIFFERENCE = 16;

/** The mean colour of each cell. */
export type Picture = readonly (readonly number[])[];

/** The canvas as it is on the screen, with no view over it. */
export async function pictureOf(tab: Tab): Promise<Picture> {
  const area = await tab.evaluate(async () => {
    window.game.root.style.opacity = "0";
    await window.spy.shown();
    return window.game.canvas.getBoundingClientRect().toJSON();
  });
  const screen = await tab.screenshot();
  await tab.evaluate(() => window.game.root.style.removeProperty("opacity"));
  const [width, height] = [area.width / COLUMNS, area.height / ROWS];
  return Array.from({ length: COLUMNS * ROWS }, (_, cell) =>
    meanIn(
      screen,
      area.x + (cell % COLUMNS) * width,
      area.y + Math.floor(cell / COLUMNS) * height,
      width,
      height,
    ),
  );
}

function meanIn(screen: PNG, left: number, top: number, width: number, height: number): number[] {
  const sums = [0, 0, 0];
  let pixels = 0;
  for (let y = Math.round(top); y < Math.round(top + height); y++) {
    for (let x = Math.round(left); x < Math.round(left + width); x++, pixels++) {
      for (const channel of sums.keys())
        sums[channel] += screen.data[4 * (y * screen.width + x) + channel];
    }
  }
  return sums.map((sum) => sum / pixels);
}

export function cellsThatDiffer(one: Picture, other: Picture): number {
  const differs = (colour: readonly number[], cell: number) =>
    colour.some((level, channel) => !(Math.abs(level - other[cell][channel]) < VISIBLE_DIFFERENCE));
  return one.filter(differs).length;
}
