import type { Pen } from "../../pictures/pen.ts";

/**
 * Spreads the ink of the canvas's first `height` rows by `radius` pixels all round, and puts that
 * below them. The ink must be further than that from the sides.
 */
export function addOutline(pen: Pen, height: number, radius: number): void {
  const { width } = pen.canvas;
  const image = pen.getImageData(0, 0, width, height);
  const { data } = image;
  const wide = new Uint8Array(width * height).map((_, at) => data[at * 4 + 3]);
  const spread = new Uint8Array(wide.length);
  // A disc is a stack of rows, which widen from its top and bottom toward its middle.
  for (let down = radius, across = 0; down >= 0; down--) {
    for (; Math.hypot(across + 1, down) <= radius + 0.5; across++) widen(wide);
    const shift = down * width;
    for (let at = shift; at < wide.length; at++) {
      spread[at] = Math.max(spread[at], wide[at - shift]);
      spread[at - shift] = Math.max(spread[at - shift], wide[at]);
    }
  }
  data.fill(255);
  for (let at = 0; at < spread.length; at++) data[at * 4 + 3] = spread[at];
  pen.putImageData(image, 0, height);
}

/** By a pixel to each side. */
function widen(alpha: Uint8Array): void {
  for (let at = 0, before = 0; at < alpha.length - 1; at++) {
    const here = alpha[at];
    alpha[at] = Math.max(before, here, alpha[at + 1]);
    before = here;
  }
}
