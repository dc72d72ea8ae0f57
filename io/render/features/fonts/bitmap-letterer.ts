import {
  type LabelStyle,
  type Lettering,
  LONGEST_TEXT,
  MARGIN,
  rulesOf,
  setFont,
  type Typeface,
} from "../../pictures/lettering.ts";
import { createPen, type Pen } from "../../pictures/pen.ts";
import { breakLines } from "../../pictures/wrap.ts";
import type { BitmapFont } from "./bitmap-font.ts";
import { type Line, setLine } from "./bitmap-line.ts";
import { addOutline } from "./outline.ts";

/** Italics lean a pixel across for every four up. */
const SLANT = 0.25;
/** Pixels. A line that exactly fills its `wrap` fits, however that was rounded. */
const SLACK = 1e-3;

/** In the font's pixels, from the label's anchor, with y down. */
interface PlacedLine extends Line {
  readonly x: number;
  readonly baseline: number;
  /** Of its ink. */
  readonly top: number;
  readonly bottom: number;
}

/** Puts a label together from a bitmap font's glyphs, pixel for pixel unless it is to be shown smaller. */
export class BitmapLetterer implements Typeface {
  readonly ownSize: number;
  readonly #pen = createPen(1, 1);
  /** Holds one line before it is slanted. */
  readonly #upright = createPen(1, 1);

  constructor(
    /** The first gives the size and the baseline, and the others what it lacks. */
    private readonly fonts: readonly BitmapFont[],
    /** CSS families for what they all lack, or "". */
    private readonly families: string,
  ) {
    this.ownSize = fonts[0].size;
  }

  draw(style: LabelStyle, room: number): Lettering {
    const pen = this.#pen;
    const { canvas } = pen;
    const { lines, pitch, left, right, top, bottom } = this.#layOut(style);
    const pictures = style.outline > 0 ? 2 : 1;
    const edges = 2 * style.outline * this.ownSize;
    const needed = Math.max(right - left + edges, (bottom - top + edges) * pictures);
    const scale = Math.min(style.size / this.ownSize, (room - 8 * MARGIN) / needed);
    const size = scale * this.ownSize;
    const radius = pictures > 1 ? Math.max(1, Math.round(style.outline * size)) : 0;
    const margin = MARGIN + radius;
    const [anchorX, anchorY] = [left, top].map((side) => Math.ceil(margin - side * scale));
    const height = anchorY + Math.ceil(bottom * scale + margin);
    const isSharp = this.fonts[0].isPixelArt && scale === 1;

    reset(pen, Math.min(room, anchorX + Math.ceil(right * scale + margin)), height * pictures);
    for (const line of lines) {
      const [x, y] = [anchorX + line.x * scale, anchorY + line.baseline * scale];
      if (style.italic) this.#paintSlanted(line, x, y, scale, isSharp);
      else paint(pen, line, x, y, scale);
      for (const { gap, height } of rulesOf(style, size))
        pen.fillRect(x, Math.round(y) + gap, Math.round(line.width) * scale, height);
    }
    if (radius > 0) addOutline(pen, height, radius);
    const linesHeight = lines.length * pitch * scale;
    const filter = isSharp ? "pixelArt" : "smooth";
    return { canvas, height, size, anchorX, anchorY, linesHeight, filter };
  }

  /** The lines, on whole pixels, and the box that holds all the ink. */
  #layOut(style: LabelStyle) {
    const { fonts, families, ownSize } = this;
    const measurer = families ? this.#pen : undefined;
    // What the browser draws is slanted with the rest of its line.
    if (measurer) setFont(measurer, { ...style, font: families, italic: false }, ownSize);
    const set = (text: string, spacing = 0) =>
      setLine(text, fonts, measurer, { kerning: style.kerning, spacing: spacing * ownSize });
    const widthOf = (text: string) => (set(text).width - SLACK) / ownSize;
    const texts = breakLines(style.text.slice(0, LONGEST_TEXT).normalize(), style, widthOf);
    const pitch = Math.round(style.lineHeight * ownSize);
    const slant = style.italic ? SLANT : 0;
    const rules = rulesOf(style, ownSize);
    let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
    const lines = texts.map(({ text, spacing }, index): PlacedLine => {
      const line = set(text, spacing);
      const x = -Math.floor(line.width * style.align);
      // Capitals are centred in their line, as those of other fonts are.
      const baseline = Math.round((index + 0.5) * pitch + fonts[0].middle);
      let [first, last] = [0, line.width];
      let above = Math.min(0, ...rules.map(({ gap }) => gap));
      let below = Math.max(0, ...rules.map(({ gap, height }) => gap + height));
      for (const { mark, x } of line.marks) {
        first = Math.min(first, x + mark.left);
        last = Math.max(last, x + mark.left + mark.width);
        above = Math.min(above, mark.top);
        below = Math.max(below, mark.top + mark.height);
      }
      left = Math.min(left, x + first - below * slant);
      right = Math.max(right, x + last - above * slant);
      top = Math.min(top, baseline + above);
      bottom = Math.max(bottom, baseline + below);
      return { ...line, x, baseline, top: baseline + above, bottom: baseline + below };
    });
    return { lines, pitch, left, right, top, bottom };
  }

  /** A row at a time, so that pixel art moves by whole pixels. */
  #paintSlanted(line: PlacedLine, x: number, y: number, scale: number, isSharp: boolean): void {
    const { width } = this.#pen.canvas;
    const first = Math.floor(y + (line.top - line.baseline) * scale) - 1;
    const rows = Math.ceil((line.bottom - line.top) * scale) + 3;
    reset(this.#upright, width, rows);
    paint(this.#upright, line, x, y - first, scale);
    for (let row = 0; row < rows; row++) {
      const lean = (y - (first + row + 0.5)) * SLANT;
      const across = isSharp ? Math.floor(lean) : lean;
      this.#pen.drawImage(this.#upright.canvas, 0, row, width, 1, across, first + row, width, 1);
    }
  }
}

function reset(pen: Pen, width: number, height: number): void {
  Object.assign(pen.canvas, { width, height });
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#fff", imageSmoothingQuality: "medium" });
}

function paint(pen: Pen, { marks }: Line, x: number, y: number, scale: number): void {
  pen.setTransform(scale, 0, 0, scale, x, y);
  for (const placed of marks) placed.mark.paint(pen, placed.x, 0);
  pen.resetTransform();
}
