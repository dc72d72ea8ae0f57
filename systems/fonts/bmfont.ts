import { readTags, type Tag } from "./bmfont-tags.ts";

/** A character of a bitmap font, in pixels and by the format's own names. */
export interface Glyph {
  /** Its code point. -1 is the font's stand-in for a character that it lacks. */
  readonly id: number;
  readonly page: number;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** From the pen, which is at the top of the line. */
  readonly xoffset: number;
  readonly yoffset: number;
  readonly xadvance: number;
}

/** A font in AngelCode's BMFont format. Lengths are in pixels. */
export interface BmFont {
  /** The `Text.size` at which a pixel is one unit. */
  readonly size: number;
  /** From the top of a line to its baseline. */
  readonly base: number;
  /** The pictures' paths from the font's file, by number. */
  readonly pages: ReadonlyMap<number, string>;
  /** By id. */
  readonly glyphs: ReadonlyMap<number, Glyph>;
  /** What to add to the advance between two characters, by `pairOf` their ids. */
  readonly kernings: ReadonlyMap<number, number>;
}

const MOST_PAGES = 256;
const LAST_CODE_POINT = 0x10_ffff;
/** Pixels. It is as far as the binary form of the format counts. */
const LONGEST = 65_535;

export function pairOf(first: number, second: number): number {
  return first * (LAST_CODE_POINT + 2) + second;
}

/** Reads the text, XML or JSON form. */
export function readBmFont(file: string, bytes: Uint8Array): BmFont {
  const tags = readTags(file, bytes);
  const all = (name: string) => tags.filter((tag) => tag.name === name);
  const [[info], [common], [field]] = [all("info"), all("common"), all("distanceField")];
  if (!common || all("char").length === 0) {
    throw new Error('this is not a BMFont, which has a "common" and at least one "char".');
  }
  if (field) throw field.fault("distance fields are not drawn. Use the font's TTF or WOFF2.");
  if (numberIn(common, "packed", { or: 0 })) {
    throw common.fault("the characters are packed into colour channels. Export them unpacked.");
  }
  const lineHeight = numberIn(common, "lineHeight", { least: 1 });
  const pages = readPages(all("page"));
  const glyphs = all("char").map((tag) => readGlyph(tag, pages));
  const kerningOf = (tag: Tag) =>
    [pairOf(idIn(tag, "first"), idIn(tag, "second")), numberIn(tag, "amount")] as const;
  return {
    // A negative size says that it is the characters' height, and not the line's.
    size: Math.abs(info ? numberIn(info, "size", { or: 0 }) : 0) || lineHeight,
    base: numberIn(common, "base", { or: lineHeight }),
    pages,
    glyphs: new Map(glyphs.map((glyph) => [glyph.id, glyph])),
    kernings: new Map(all("kerning").map(kerningOf)),
  };
}

function readPages(tags: readonly Tag[]): Map<number, string> {
  if (tags.length > MOST_PAGES) {
    throw new Error(`the font has more than the limit of ${MOST_PAGES} pages.`);
  }
  const pages = new Map<number, string>();
  for (const [index, tag] of tags.entries()) {
    const file = tag.values.get("file");
    if (typeof file !== "string" || file === "") throw tag.fault('"file" is missing.');
    pages.set(numberIn(tag, "id", { or: index }), file);
  }
  return pages;
}

function readGlyph(tag: Tag, pages: BmFont["pages"]): Glyph {
  const length = (key: string) => numberIn(tag, key, { least: 0 });
  const glyph = {
    id: idIn(tag, "id"),
    page: numberIn(tag, "page", { or: 0 }),
    x: length("x"),
    y: length("y"),
    width: length("width"),
    height: length("height"),
    xoffset: numberIn(tag, "xoffset"),
    yoffset: numberIn(tag, "yoffset"),
    xadvance: numberIn(tag, "xadvance"),
  };
  if (pages.has(glyph.page) || glyph.width * glyph.height === 0) return glyph;
  throw tag.fault(`the font has no page ${glyph.page}. Export it again.`);
}

function idIn(tag: Tag, key: string): number {
  // Some tools write -1 without its sign.
  if (Number(tag.values.get(key)) === 0xffff_ffff) return -1;
  return numberIn(tag, key, { least: -1, most: LAST_CODE_POINT });
}

function numberIn(
  tag: Tag,
  key: string,
  { or, least = -LONGEST, most = LONGEST }: { or?: number; least?: number; most?: number } = {},
): number {
  const written = tag.values.get(key) ?? or;
  if (written === undefined) throw tag.fault(`"${key}" is missing. Export the font again.`);
  const value = typeof written === "string" && written.trim() ? Number(written) : written;
  if (typeof value === "number" && value >= least && value <= most) return value;
  const shown = JSON.stringify(written).slice(0, 40);
  throw tag.fault(`"${key}" is ${shown}, but must be a number from ${least} to ${most}.`);
}
