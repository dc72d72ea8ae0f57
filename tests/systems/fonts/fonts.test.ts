import { createEngine, hashWorld } from "tickloom";
import { Fonts } from "tickloom/components/fonts";
import { expect, test } from "vitest";
import { pairOf, readBmFont } from "../../../systems/fonts/bmfont.ts";
import { hostWith } from "../../support/play.ts";
import { blankPng } from "../graphics/support.ts";
import { BLOCKS, blockFont, TINY_FONT } from "./support.ts";

type Files = Parameters<typeof hostWith>[0];

async function worldWith(fonts: object | undefined, files: Files = {}) {
  const host = hostWith({
    "game/a.scene.json": { plugins: ["fonts"], fonts, entities: [{ components: { Text: {} } }] },
    ...Object.fromEntries(BLOCKS.map((name) => [`game/${name}`, blockFont(name)])),
    "game/art/tiny.fnt": TINY_FONT,
    "game/art/tiny 0.png": blankPng(5, 3),
    "game/art/tiny&1.png": blankPng(2, 2),
    ...files,
  });
  return (await createEngine("game/a.scene.json", { host })).world;
}

const read = (text: string) => readBmFont("tiny.fnt", new TextEncoder().encode(text));
const tiny = read(TINY_FONT);

test("a headless run accepts fonts of every kind, and they change no hash", async () => {
  const Family = BLOCKS.map((file, index) => ({ file, weight: 100 + index, italic: index > 2 }));
  const world = await worldWith({
    Family,
    Plain: BLOCKS[0],
    Variable: { file: BLOCKS[2], weight: [100, 900] },
    Tiny: { file: "art/tiny.fnt", pixelArt: true },
  });
  const fonts = world.table(Fonts);
  expect(fonts.get("Family")).toEqual({
    faces: Family.map((face) => ({ ...face, file: `./${face.file}` })),
  });
  expect(fonts.get("Plain")).toMatchObject({ faces: [{ weight: 400, italic: false }] });
  expect(fonts.get("Tiny")).toEqual({ bitmap: "./art/tiny.fnt", pixelArt: true });
  expect(hashWorld(world)).toBe(hashWorld(await worldWith(undefined)));
});

test("a BMFont gives its pages, glyphs and kerning", () => {
  expect(tiny).toMatchObject({ size: 4, base: 3 });
  expect([...tiny.pages.values()]).toEqual(["tiny 0.png", "tiny&1.png"]);
  expect(tiny.glyphs.get(0x1f98a)).toEqual({
    ...{ id: 0x1f98a, page: 1, x: 0, y: 0, width: 2, height: 2 },
    ...{ xoffset: 1, yoffset: 1, xadvance: 4 },
  });
  expect([...tiny.kernings]).toEqual([[pairOf(0x1f98a, 73), -1]]);
  expect(read(TINY_FONT.replace("id=73", "id=4294967295")).glyphs.has(-1)).toBe(true);
  expect(read(TINY_FONT.replace("size=-4", "size=0")).size).toBe(5);
});

const [info, common] = [{ size: 4 }, { lineHeight: 5, base: 3 }];
const chars = [...tiny.glyphs.values()];
const pages = [...tiny.pages].map(([id, file]) => ({ id, file }));
const kerning = { first: 0x1f98a, second: 73, amount: -1 };
const element = (name: string, values: object, more = "") =>
  `<${name} ${more} ${Object.entries(values)
    .map(([key, value]) => `${key}="${String(value).replace("&", "&amp;")}"`)
    .join(" ")}/>`;
const xml = (letters: string[] = []) => `<?xml version="1.0"?>
<!-- <char id="1"/> --><font>${element("info", info)}${element("common", common)}
<pages>${pages.map((page) => element("page", page)).join("")}</pages>
<chars count="4">${chars.map((it, at) => element("char", it, letters[at])).join("\n")}</chars>
<kernings count="1">${element("kerning", kerning)}</kernings></font>`;
const marked = (values: object) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [`_${key}`, String(value)]));

test.each(
  Object.entries({
    "text with a BOM and CRLF": `\ufeff${TINY_FONT.replaceAll("\n", "\r\n")}`,
    "text with a bare quotation mark": TINY_FONT.replace("id=72 ", 'id=72 letter=""" '),
    XML: xml(),
    "XML with letters unescaped": xml(['letter="""', 'letter="<"', 'letter=">"', 'letter="&"']),
    "XML in single quotes": xml().replaceAll('"', "'").replace("&amp;", "&#x26;"),
    "JSON of lists": {
      ...{ info, common, pages: [...tiny.pages.values()], kernings: [kerning] },
      chars: chars.map((glyph) => ({ ...glyph, char: String.fromCodePoint(glyph.id) })),
    },
    "JSON of counted lists": {
      ...{ info, common, pages, chars: { count: 4, list: chars } },
      kernings: { count: 1, list: [kerning] },
    },
    "JSON that mirrors the XML": {
      font: {
        ...{ info: marked(info), common: marked(common), pages: { page: pages.map(marked) } },
        chars: { _count: "4", char: chars.map(marked) },
        kernings: { _count: "1", kerning: marked(kerning) },
      },
    },
  }),
)("a BMFont reads the same as %s", (_, form) => {
  expect(read(typeof form === "string" ? form : JSON.stringify(form))).toEqual(tiny);
});

const bitmap = (text: string | object) => ["art/tiny.fnt", { "game/art/tiny.fnt": text }] as const;
const changed = (from: string, to: string) => bitmap(TINY_FONT.replace(from, to));
const halfOf = (name: string) => [name, { [`game/${name}`]: blockFont(name).subarray(0, 200) }];

test.each([
  ["a missing file", "gone.woff2", {}, /fonts.Mine: cannot read "game\/gone.woff2": no such file/],
  ["a page for a font", "a.ttf", { "game/a.ttf": "<html>" }, /a.ttf": this is not a WOFF2/],
  ["an empty file", "a.otf", { "game/a.otf": "" }, /a.otf": this is not a WOFF2/],
  ...BLOCKS.map((name) => [`half of ${name}`, ...halfOf(name), /the file is cut short/]),
  ["a picture for a font", "art/tiny 0.png", {}, /is not a .woff2, .woff, .ttf or .otf/],
  ["pixelArt on a font file", { file: BLOCKS[0], pixelArt: true }, {}, /only for a bitmap font/],
  ["a bold bitmap font", { file: "art/tiny.fnt", weight: 700 }, {}, /a name of its own/],
  ["a missing page", ...changed("tiny 0", "gone"), /"game\/art\/gone.png": no such file/],
  ["a stale page", ...changed("x=4", "x=5"), /character 73 reaches outside the 5 by 3 pixels/],
  ["an unknown page", ...changed("page=1", "page=2"), /tiny.fnt:9:1: char: the font has no page 2/],
  ["a bad number", ...changed("x=4", "x=four"), /tiny.fnt:8:1: char: "x" is "four", but must be/],
  ["half of a line", ...bitmap(TINY_FONT.slice(0, -11)), /:11:1: kerning: "amount" is missing/],
  ["half of an XML file", ...bitmap(xml().slice(0, -90)), /the file is cut short/],
  ["a bad JSON glyph", ...bitmap({ common, pages, chars: [{ id: 1 }] }), /chars\[0\]: "x" is/],
  ["packed channels", ...changed("packed=0", "packed=1"), /Export them unpacked/],
  ["a distance field", ...bitmap({ common, chars, distanceField: { fieldType: "msdf" } }), /TTF/],
  ["the binary form", ...bitmap("BMF\x03"), /Export the font as text, XML or JSON/],
  ["an atlas for a font", ...bitmap({ frames: {} }), /this is not a BMFont/],
] as [string, unknown, Files, RegExp][])("%s is reported", async (_, Mine, files, message) => {
  await expect(worldWith({ Mine }, files)).rejects.toThrow(message);
});

test("a name that a list of fonts could not hold is reported", async () => {
  await expect(worldWith({ "a, b": BLOCKS[0] })).rejects.toThrow(/name cannot be blank, or have/);
});
