const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
const LETTERS = new Intl.Segmenter(undefined, { granularity: "grapheme" });
/** Scripts that put no space between words, and so may break wherever one ends. */
const UNSPACED =
  /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** A space, or a hyphen that ends a word. One that starts a word is a minus sign. */
const BREAKS_AFTER = /(?:[ \u3000]|\S-)$/;
/** No line ends on an opening bracket or quotation mark. */
const OPENS = /[\p{Ps}\p{Pi}]$/u;
/** No line starts with what closes or ends, a small kana, or a mark that lengthens or repeats. */
const CLINGS =
  /^[\p{Pe}\p{Pf}、。，．・：；！？…ー々ゝゞヽヾぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ]/u;
/** The punctuation of Chinese and Japanese, which has its space built in. */
const WIDE_MARK = /[\u3001-\u301f\uff01-\uff65]/;

/** Splits at line ends and, if `limit` is above 0, wherever a line would be wider than that. */
export function wrapText(text: string, limit: number, widthOf: (text: string) => number): string[] {
  const paragraphs = text.replaceAll("\t", "    ").split(/\r\n?|\n/);
  if (!(limit > 0)) return paragraphs;
  const fits = (line: string) => widthOf(line.trimEnd()) <= limit;
  return paragraphs.flatMap((paragraph) => {
    const pieces = wordsOf(paragraph).flatMap((word) => (fits(word) ? [word] : split(word, fits)));
    const lines = [""];
    for (const piece of pieces) {
      const line = lines[lines.length - 1];
      if (line === "" || fits(line + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
    return lines.map((line) => line.trimEnd());
  });
}

export interface TextLine {
  readonly text: string;
  /** Added to each of its spaces, in the unit of `limit`. */
  readonly spacing: number;
}

/** As `wrapText`. With `justify`, each line that was broken is spaced out to the limit. */
export function breakLines(
  text: string,
  { wrap: limit, justify }: { readonly wrap: number; readonly justify: boolean },
  widthOf: (text: string) => number,
): TextLine[] {
  return wrapText(text, 0, widthOf).flatMap((paragraph) =>
    wrapText(paragraph, limit, widthOf).map((text, index, { length }) => {
      const spaces = justify && index < length - 1 ? text.split(" ").length - 1 : 0;
      return { text, spacing: spaces && (limit - widthOf(text)) / spaces };
    }),
  );
}

/** Each with the brackets that open it, and the punctuation and spaces that follow it. */
function wordsOf(paragraph: string): string[] {
  return join(WORDS.segment(paragraph), (before, after) => {
    if (BREAKS_AFTER.test(before) && after.trim()) return true;
    const opensPhrase = OPENS.test(after) && (isWide(after) || isWide(before.slice(-1)));
    return (UNSPACED.test(after) || opensPhrase) && mayPart(before, after);
  });
}

/** Cuts a word that is too long into letters, which keep their punctuation if there is room. */
function split(word: string, fits: (text: string) => boolean): string[] {
  return join(
    LETTERS.segment(word),
    (before, after) => mayPart(before, after) || !fits(before + after),
  );
}

function isWide(letter: string): boolean {
  return UNSPACED.test(letter) || WIDE_MARK.test(letter);
}

function mayPart(before: string, after: string): boolean {
  return !OPENS.test(before) && !CLINGS.test(after);
}

function join(segments: Intl.Segments, breaks: (before: string, after: string) => boolean) {
  const pieces: string[] = [];
  for (const { segment } of segments) {
    const last = pieces.at(-1);
    if (last === undefined || breaks(last, segment)) pieces.push(segment);
    else pieces[pieces.length - 1] += segment;
  }
  return pieces;
}
