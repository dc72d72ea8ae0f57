import { createPen, type Pen } from "./pen.ts";
import { breakLines, type TextLine } from "./wrap.ts";

/** Everything that decides how a label looks. Lengths are multiples of the font's size. */
export interface LabelStyle {
  readonly text: string;
  readonly font: string;
  readonly weight: number;
  readonly italic: boolean;
  readonly underline: boolean;
  readonly strikeout: boolean;
  readonly justify: boolean;
  readonly kerning: boolean;
  /** The font's size in pixels. */
  readonly size: number;
  /** 0 is left, 0.5 centre and 1 right. */
  readonly align: number;
  readonly lineHeight: number;
  readonly wrap: number;
  readonly outline: number;
  /** `0xRRGGBB` to paint into a text with colour emoji, which a tint would spoil. */
  readonly paint: number | undefined;
}

/** A label drawn on a canvas, in white, with its outline alone in a second picture below. */
export interface Lettering {
  readonly canvas: OffscreenCanvas;
  /** Of one picture. */
  readonly height: number;
  /** The font's size in pixels, which is less than was asked for if that would not fit. */
  readonly size: number;
  /** The pixel where the top of the first line is aligned. */
  readonly anchorX: number;
  readonly anchorY: number;
  /** From the top of the first line to the bottom of the last. */
  readonly linesHeight: number;
  /** For a bitmap font, whose edges must not be sharpened when it is magnified. */
  readonly filter?: "smooth" | "pixelArt";
}

/** What draws the labels whose `font` names one of the scene's own. */
export interface Typeface {
  /** A bitmap font's size in pixels, which is the largest that it is drawn at. */
  readonly ownSize?: number;
  /** The canvas is no longer than `room` either way, and is reused by the next call. */
  draw(style: LabelStyle, room: number): Lettering;
}

/** By a `Text.font`. Undefined for one that names only the browser's fonts. */
export type Typefaces = (font: string) => Typeface | undefined;

/** Characters drawn of one text. */
export const LONGEST_TEXT = 10_000;
/** Lines are measured at this size whatever the zoom, so that they always break alike. */
const MEASURING_SIZE = 100;
/** Clear pixels around a picture, for hinting that strays and for the filter to fade into. */
export const MARGIN = 2;
/** Shares of the font's size. A line's top lies this far below or above the baseline. */
const RULES = { underline: 0.1, strikeout: 0.33, thickness: 0.07 };
const STARTS_RIGHT_TO_LEFT =
  /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/** Has the browser shape and draw whole lines, which is what makes every script come out right. */
export class Letterer implements Typeface {
  readonly #pen = createPen(1, 1);

  draw(style: LabelStyle, room: number): Lettering {
    const pen = this.#pen;
    const { canvas } = pen;
    setFont(pen, style, MEASURING_SIZE);
    const widthOf = (text: string) => pen.measureText(text).width / MEASURING_SIZE;
    const lines = breakLines(style.text.slice(0, LONGEST_TEXT), style, widthOf);
    const pictures = style.outline > 0 ? 2 : 1;
    const rough = layOut(pen, style, lines, MEASURING_SIZE);
    const needed = Math.max(rough.width, rough.height * pictures) / MEASURING_SIZE;
    const size = Math.min(style.size, (room * 0.95) / needed);

    const { width, height, anchorX, anchorY, starts } = layOut(pen, style, lines, size);
    canvas.width = Math.min(room, width);
    canvas.height = Math.min(room, height * pictures);
    setFont(pen, style, size);
    pen.fillStyle = `#${(style.paint ?? 0xffffff).toString(16).padStart(6, "0")}`;
    pen.strokeStyle = "#fff";
    pen.lineJoin = "round";
    pen.lineWidth = 2 * style.outline * size;
    for (const [index, { text, spacing }] of lines.entries()) {
      const [x, y] = [anchorX + starts[index].x, anchorY + starts[index].y];
      pen.wordSpacing = `${spacing * size}px`;
      pen.fillText(text, x, y);
      if (pictures > 1) pen.strokeText(text, x, y + height);
      for (const rule of starts[index].rules) {
        pen.fillRect(x, y + rule.gap, rule.width, rule.height);
        if (pictures > 1) pen.strokeRect(x, y + rule.gap + height, rule.width, rule.height);
      }
    }
    const linesHeight = lines.length * style.lineHeight * size;
    return { canvas, height, size, anchorX, anchorY, linesHeight };
  }
}

export function setFont(pen: Pen, style: LabelStyle, size: number): void {
  const { font, weight, italic, text, kerning } = style;
  const face = `${italic ? "italic" : ""} ${weight} ${size}px`;
  // A font that does not parse is ignored, so the first line leaves a plain one of the right size.
  pen.font = `${face} sans-serif`;
  pen.font = `${face} ${font}, sans-serif`;
  pen.direction = STARTS_RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr";
  pen.textAlign = "left";
  pen.fontKerning = kerning ? "auto" : "none";
  pen.wordSpacing = "0px";
}

/** The lines under and through a text, from its baseline down. In whole pixels, so that they are sharp. */
export function rulesOf(style: LabelStyle, size: number): { gap: number; height: number }[] {
  const pixels = (share: number) => Math.max(1, Math.round(share * size));
  const gaps = [
    ...(style.underline ? [pixels(RULES.underline)] : []),
    ...(style.strikeout ? [-pixels(RULES.strikeout)] : []),
  ];
  return gaps.map((gap) => ({ gap, height: pixels(RULES.thickness) }));
}

/** Where each line's baseline starts, from the anchor, and the box that holds all the ink. */
function layOut(pen: Pen, style: LabelStyle, lines: readonly TextLine[], size: number) {
  setFont(pen, style, size);
  // Capitals are centred in their line, so that a number sits in the middle of its badge.
  const capitals = pen.measureText("H").actualBoundingBoxAscent;
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  const starts = lines.map(({ text, spacing }, index) => {
    pen.wordSpacing = `${spacing * size}px`;
    const metrics = pen.measureText(text);
    const x = -metrics.width * style.align;
    const y = Math.round((index + 0.5) * style.lineHeight * size + capitals / 2);
    left = Math.min(left, x - metrics.actualBoundingBoxLeft);
    right = Math.max(right, x + metrics.actualBoundingBoxRight);
    top = Math.min(top, y - metrics.actualBoundingBoxAscent);
    bottom = Math.max(bottom, y + metrics.actualBoundingBoxDescent);
    const { width } = metrics;
    const rules = text === "" ? [] : rulesOf(style, size).map((rule) => ({ ...rule, width }));
    for (const { gap, height } of rules) {
      left = Math.min(left, x);
      right = Math.max(right, x + width);
      top = Math.min(top, y + gap);
      bottom = Math.max(bottom, y + gap + height);
    }
    return { x, y, rules };
  });
  const margin = MARGIN + style.outline * size;
  const [anchorX, anchorY] = [Math.ceil(margin - left), Math.ceil(margin - top)];
  const width = anchorX + Math.ceil(right + margin);
  return { width, height: anchorY + Math.ceil(bottom + margin), anchorX, anchorY, starts };
}
