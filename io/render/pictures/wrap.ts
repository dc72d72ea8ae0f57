const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });
const LETTERS = new Intl.Segmenter(undefined, { granularity: "grapheme" });
/** Scripts that put no space between words, and so may break wherever one ends. */
const UNSPACED =
  /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** A space, or a hyphen that ends a word. One that starts a word is a minus sign. */
const BREAKS_AFTER = /(?:[ \u3000]|\S-)$/;

/** Splits at line ends and, if `limit` is above 0, wherever a line would be wider than that. */
export function wrapText(text: string, limit: number, widthOf: (text: string) => number): string[] {
  const paragraphs = text.replaceAll("\t", "    ").split(/\r\n?|\n/);
  if (!(limit > 0)) return paragraphs;
  const fits = (line: string) => widthOf(line.trimEnd()) <= limit;
  return paragraphs.flatMap((paragraph) => {
    const pieces = wordsOf(paragraph).flatMap((word) => (fits(word) ? [word] : lettersOf(word)));
    const lines = [""];
    for (const piece of pieces) {
      const line = lines[lines.length - 1];
      if (line === "" || fits(line + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
    return lines.map((line) => line.trimEnd());
  });
}

/** Each with the punctuation and spaces that follow it. */
function wordsOf(paragraph: string): string[] {
  const words: string[] = [];
  for (const { segment } of WORDS.segment(paragraph)) {
    const last = words.at(-1);
    const mayBreak = UNSPACED.test(segment) || (BREAKS_AFTER.test(last ?? "") && segment.trim());
    if (last === undefined || mayBreak) words.push(segment);
    else words[words.length - 1] += segment;
  }
  return words;
}

function lettersOf(word: string): string[] {
  return Array.from(LETTERS.segment(word), ({ segment }) => segment);
}
