import { defineSceneKey, type Expansion, type RowOf, z } from "tickloom";
import { Fonts } from "tickloom/components/fonts";
import { imageSize } from "../graphics/image-size.ts";
import { readAs, reportAt } from "../graphics/read-as.ts";
import { readBmFont } from "./bmfont.ts";
import { checkFontFile } from "./font-file.ts";

type Font = RowOf<typeof Fonts>;

const FONT_FILE = /\.(woff2?|ttf|otf)$/i;
const BITMAP_FONT = /\.(fnt|xml|json|txt)$/i;

const face = Fonts.row.def.options[0].shape.faces.def.element;
const entrySchema = z.strictObject({
  /** A WOFF2, WOFF, TTF or OTF, or the `.fnt`, `.xml` or `.json` of a BMFont. */
  file: z.string(),
  weight: z.optional(face.shape.weight.def.innerType),
  italic: z.optional(z.boolean()),
  pixelArt: z.optional(z.boolean()),
});
type Entry = z.output<typeof entrySchema>;

/** `"fonts": { "Title": "./title.woff2" }` gives a name for `Text.font`. A list is one family's faces. */
export const fontsKey = defineSceneKey(
  "fonts",
  z.record(
    z.string(),
    z.union([z.string(), entrySchema, z.array(entrySchema).check(z.minLength(1))]),
  ),
  async (fonts, scene) => {
    await Promise.all(
      Object.entries(fonts).map(([name, written]) => {
        const place = scene.place.at(name);
        const entries = typeof written === "string" ? [{ file: written }] : [written].flat();
        return readFont(scene, name, entries)
          .then((font) => scene.addRow(Fonts, name, font, place))
          .catch(reportAt(place));
      }),
    );
  },
);

/** The files are read to check them, and so that a build ships them. The row keeps only their paths. */
async function readFont(scene: Expansion, name: string, entries: readonly Entry[]): Promise<Font> {
  if (/[,"']/.test(name) || name.trim() === "") {
    throw new Error("a font's name cannot be blank, or have a comma or a quotation mark in it.");
  }
  const bitmap = entries.find(({ file }) => BITMAP_FONT.test(file));
  if (!bitmap) return { faces: await Promise.all(entries.map((it) => readFace(scene, it))) };
  if (entries.length > 1 || bitmap.weight || bitmap.italic) {
    throw new Error(
      'a bitmap font is one file, with no "weight" or "italic". Give each style a name of its own.',
    );
  }
  const path = scene.resolve(bitmap.file);
  await checkBitmapFont(scene, path);
  return { bitmap: path, pixelArt: bitmap.pixelArt ?? false };
}

async function readFace(scene: Expansion, { file, weight = 400, italic = false, pixelArt }: Entry) {
  if (!FONT_FILE.test(file)) {
    throw new Error(
      `"${file}" is not a .woff2, .woff, .ttf or .otf, nor the .fnt, .xml or .json of a bitmap font.`,
    );
  }
  if (pixelArt) throw new Error('"pixelArt" is only for a bitmap font. Remove it.');
  const path = scene.resolve(file);
  await readAs(scene, path, checkFontFile);
  return { file: path, weight, italic };
}

async function checkBitmapFont(scene: Expansion, path: string): Promise<void> {
  const font = await readAs(scene, path, (bytes) => readBmFont(scene.fileName(path), bytes));
  await Promise.all(
    [...font.pages].map(async ([number, written]) => {
      const file = scene.resolve(written, path);
      const size = await readAs(scene, file, imageSize);
      for (const { id, page, x, y, width, height } of font.glyphs.values()) {
        const isInside = x + width <= size.width && y + height <= size.height;
        if (page !== number || isInside || width * height === 0) continue;
        throw new Error(
          `the character ${id} reaches outside the ${size.width} by ${size.height} pixels of "${scene.fileName(file)}". Export the font and its pictures together.`,
        );
      }
    }),
  );
}
