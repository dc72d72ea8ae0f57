import { Letterer, type Typeface, type Typefaces } from "../../pictures/lettering.ts";
import { BitmapFont } from "./bitmap-font.ts";
import { BitmapLetterer } from "./bitmap-letterer.ts";

/** A bitmap font, or the name of a family among the page's fonts. */
export type LoadedFont = BitmapFont | string;

/** Reads a `Text.font` as CSS would, but with a scene's fonts first. One that failed is undefined. */
export function typefacesFrom(
  loaded: readonly (readonly [name: string, font: LoadedFont | undefined])[],
): Typefaces {
  const own = new Map(loaded.map(([name, font]) => [plain(name), font]));
  const known = new Map<string, Typeface | undefined>();
  const letterer = new Letterer();

  function typefaceOf(written: string): Typeface | undefined {
    const names = written.split(",");
    if (!names.some((name) => own.has(plain(name)))) return undefined;
    const list = names.flatMap(
      (name) => (own.has(plain(name)) ? own.get(plain(name)) : name) ?? [],
    );
    const families = list.filter((font) => typeof font === "string").join(",");
    if (list[0] instanceof BitmapFont) {
      const bitmaps = list.filter((font) => font instanceof BitmapFont);
      return new BitmapLetterer(bitmaps, families);
    }
    return { draw: (style, room) => letterer.draw({ ...style, font: families }, room) };
  }

  return (font) => {
    if (!known.has(font)) known.set(font, typefaceOf(font));
    return known.get(font);
  };
}

function plain(name: string): string {
  return name.replace(/["']/g, "").trim().toLowerCase();
}
