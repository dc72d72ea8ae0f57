const BOM = "\ufeff";
const LINE_END = /\r\n?|\n/g;

/** A file's text as the editor holds it: no byte-order mark, and "\n" after each line. */
export function toEditor(exact: string): string {
  return exact.slice(exact.startsWith(BOM) ? 1 : 0).replace(LINE_END, "\n");
}

/** The reverse, in the manner of `original`. If that mixes endings, each line keeps its own. */
export function toFile(edited: string, original: string): string {
  const mark = original.startsWith(BOM) ? BOM : "";
  const endings: string[] = original.match(LINE_END) ?? [];
  if (new Set(endings).size <= 1) return mark + edited.replaceAll("\n", endings[0] ?? "\n");

  const before = toEditor(original).split("\n");
  const after = edited.split("\n");
  const added = after.length - before.length;
  let sharedTail = 0;
  const shortest = Math.min(before.length, after.length);
  while (sharedTail < shortest && before.at(-1 - sharedTail) === after.at(-1 - sharedTail))
    sharedTail++;
  const endingOf = (line: number) =>
    endings[line >= after.length - sharedTail ? line - added : line] ?? endings[0];
  return mark + after.map((text, line) => (line === 0 ? text : endingOf(line - 1) + text)).join("");
}
