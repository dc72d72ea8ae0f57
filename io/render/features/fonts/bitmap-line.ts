import type { Pen } from "../../pictures/pen.ts";
import type { BitmapFont, Mark } from "./bitmap-font.ts";

/** Marks along a baseline, in the font's pixels. */
export interface Line {
  readonly marks: { readonly mark: Mark; readonly x: number }[];
  width: number;
}

/** Joiners, variation selectors and the like. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cc}]/u;
const SPACE = /\p{Zs}/u;

/** Takes each character from the first font that has it. `pen`, if given, draws those that none has. `spacing` widens each space. */
export function setLine(
  text: string,
  fonts: readonly BitmapFont[],
  pen: Pen | undefined,
  { kerning, spacing }: { readonly kerning: boolean; readonly spacing: number },
): Line {
  const line: Line = { marks: [], width: 0 };
  const add = (mark: Mark) => {
    line.marks.push({ mark, x: line.width });
    line.width += mark.advance;
  };
  // The browser is given whole runs, so that it can join their letters.
  let run = "";
  const endRun = () => {
    if (pen && run) add(markOfRun(run, pen));
    run = "";
  };
  let before = -1;
  let spaces = 0;
  for (const character of text) {
    const id = character.codePointAt(0) as number;
    const isSpace = SPACE.test(character);
    const isInvisible = INVISIBLE.test(character);
    const font = fonts.find((it) => it.markOf(id));
    if (isSpace || isInvisible ? run : pen && !font) run += character;
    else if (font || !isInvisible) {
      endRun();
      if (kerning) line.width += font?.kerning(before, id) ?? 0;
      add(font?.markOf(id) ?? (isSpace ? fonts[0].space : fonts[0].standIn));
    }
    if (character === " " && spacing > 0) {
      endRun();
      // Glyphs stay on whole pixels, and the gaps still add up.
      line.width += Math.round(++spaces * spacing) - Math.round((spaces - 1) * spacing);
    }
    before = id;
  }
  endRun();
  return line;
}

function markOfRun(text: string, measurer: Pen): Mark {
  const { font } = measurer;
  const metrics = measurer.measureText(text);
  const [left, top] = [-metrics.actualBoundingBoxLeft, -metrics.actualBoundingBoxAscent];
  return {
    left,
    top,
    width: metrics.actualBoundingBoxRight - left,
    height: metrics.actualBoundingBoxDescent - top,
    advance: Math.round(metrics.width),
    paint(pen, x, y) {
      pen.font = font;
      pen.fillText(text, x, y);
    },
  };
}
