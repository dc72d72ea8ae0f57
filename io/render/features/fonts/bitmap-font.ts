import { type BmFont, pairOf } from "../../../../systems/fonts/bmfont.ts";
import type { Decoded } from "../../pictures/image-cache.ts";
import { createPen, type Pen } from "../../pictures/pen.ts";

/** Something to put on a line. Its box is in the font's pixels, from a point on the baseline, with y down. */
export interface Mark {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly advance: number;
  /** At that point. */
  paint(pen: Pen, x: number, y: number): void;
}

const SPACE = 0x20;
/** The format's own, and Unicode's replacement character. */
const STAND_INS = [-1, 0xfffd];
/** Characters that stand on the baseline and are as tall as a capital. */
const CAPITALS = [..."HEA0"].map((letter) => letter.charCodeAt(0));

/** A BMFont with its pictures. */
export class BitmapFont {
  readonly size: number;
  /** How far above the baseline the middle of a capital is. */
  readonly middle: number;
  readonly space: Mark;
  /** For a character that no font has. */
  readonly standIn: Mark;
  readonly #pages: ReadonlyMap<number, OffscreenCanvas>;

  constructor(
    private readonly font: BmFont,
    pages: readonly (readonly [number, Decoded])[],
    readonly isPixelArt: boolean,
  ) {
    this.size = font.size;
    this.#pages = new Map(pages.map(([number, page]) => [number, withClearGround(page)]));
    const [capital] = CAPITALS.flatMap((id) => this.markOf(id) ?? []);
    this.middle = capital ? -capital.top - capital.height / 2 : font.base / 2;
    this.space = this.markOf(SPACE) ?? blank(Math.ceil(font.size / 3));
    this.standIn = STAND_INS.flatMap((id) => this.markOf(id) ?? [])[0] ?? emptyBox(font.size);
  }

  markOf(id: number): Mark | undefined {
    const glyph = this.font.glyphs.get(id);
    if (!glyph) return undefined;
    const { width, height, xoffset: left, xadvance: advance } = glyph;
    const page = this.#pages.get(glyph.page);
    if (!page || width * height === 0) return blank(advance);
    const top = glyph.yoffset - this.font.base;
    const paint: Mark["paint"] = (pen, x, y) => {
      // Some tools write fractions, which would blur the glyph.
      const [across, down] = [Math.round(x + left), Math.round(y + top)];
      pen.drawImage(page, glyph.x, glyph.y, width, height, across, down, width, height);
    };
    return { left, top, width, height, advance, paint };
  }

  kerning(first: number, second: number): number {
    return this.font.kernings.get(pairOf(first, second)) ?? 0;
  }
}

function blank(advance: number): Mark {
  return { left: 0, top: 0, width: 0, height: 0, advance, paint() {} };
}

function emptyBox(size: number): Mark {
  const [line, width, height] = [0.06, 0.5, 0.7].map((share) => Math.ceil(share * size));
  const paint: Mark["paint"] = (pen, x, y) => {
    pen.lineWidth = line;
    pen.strokeRect(Math.round(x) + line / 2, y - height + line / 2, width - line, height - line);
  };
  return { left: 0, top: -height, width, height, advance: width + line, paint };
}

/** An 8-bit export is white on black with no alpha. Its brightness is then taken for its opacity. */
function withClearGround(page: Decoded): OffscreenCanvas {
  const pen = createPen(page.width, page.height);
  pen.drawImage(page, 0, 0);
  const image = pen.getImageData(0, 0, page.width, page.height);
  const { data } = image;
  for (let at = 0; at < data.length; at += 4) {
    const grey = data[at];
    if (data[at + 3] < 255 || data[at + 1] !== grey || data[at + 2] !== grey) return pen.canvas;
    data[at] = data[at + 1] = data[at + 2] = 255;
    data[at + 3] = grey;
  }
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}
