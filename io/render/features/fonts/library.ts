import { messageOf, type RowOf, type Rows, resolvePath, type World } from "tickloom";
import { Fonts } from "tickloom/components/fonts";
import { fonts } from "tickloom/systems/fonts";
import { readBmFont } from "../../../../systems/fonts/bmfont.ts";
import type { FontCache, ImageCache } from "../../pictures/image-cache.ts";
import type { Typefaces } from "../../pictures/lettering.ts";
import { BitmapFont } from "./bitmap-font.ts";
import { type LoadedFont, typefacesFrom } from "./typefaces.ts";

type Font = RowOf<typeof Fonts>;
type Face = Extract<Font, { faces: unknown }>["faces"][number];

/** Loads each of a renderer's fonts once, however many scenes use it. */
export class FontLibrary implements FontCache {
  /** By the font as JSON, with its paths resolved. */
  readonly #requests = new Map<string, Promise<void>>();
  readonly #loaded = new Map<string, LoadedFont>();
  /** By a scene's table, which a sketch of its world shares. */
  readonly #typefaces = new WeakMap<Rows, Typefaces>();
  /** Those that the page has been given. */
  readonly #faces: FontFace[] = [];
  #isDisposed = false;

  constructor(private readonly images: ImageCache) {}

  /** Gives undefined if the scene's fonts are all here. */
  loadFor(world: World): Promise<void> | undefined {
    const table = world.table(Fonts);
    const wanted = table.names.map((name) => {
      const font = resolved(table.get(name), world.scene.path);
      return { name, font, key: JSON.stringify(font) };
    });
    const finish = () => {
      const found = wanted.map(({ name, key }) => [name, this.#loaded.get(key)] as const);
      this.#typefaces.set(table, typefacesFrom(found));
    };
    const missing = wanted.filter(({ key }) => !this.#loaded.has(key));
    if (missing.length === 0) return void finish();
    return Promise.all(missing.map(({ key, font }) => this.#request(key, font))).then(finish);
  }

  typefacesOf(world: World): Typefaces | undefined {
    const hasFonts = world.scene.catalogue.plugins.includes(fonts);
    return hasFonts ? this.#typefaces.get(world.table(Fonts)) : undefined;
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const face of this.#faces) document.fonts.delete(face);
  }

  /** A failure is forgotten, so that the next scene to need the font tries again. */
  #request(key: string, font: Font): Promise<void> {
    const { onError = reportError } = this.images.options;
    const request =
      this.#requests.get(key) ??
      ("faces" in font ? this.#loadFamily(font.faces) : this.#loadBitmap(font))
        .then((loaded) => void this.#loaded.set(key, loaded))
        .catch((error) => void (this.#isDisposed || onError(error)))
        .finally(() => this.#requests.delete(key));
    this.#requests.set(key, request);
    return request;
  }

  async #loadFamily(faces: readonly Face[]): Promise<string> {
    // A page has one set of fonts, and another game on it may use this one's name, or this code.
    const family = `tickloom-${Math.random().toString(36).slice(2)}`;
    const loadFace = async ({ file, weight, italic }: Face) => {
      const style = { weight: [weight].flat().join(" "), style: italic ? "italic" : "normal" };
      return new FontFace(family, await this.#fetch(file), style).load().catch(() => {
        throw new Error("the file is damaged, or is not a font.");
      });
    };
    const loaded = await Promise.all(faces.map((it) => loadFace(it).catch(blame(it.file))));
    if (this.#isDisposed) return family;
    for (const face of loaded) document.fonts.add(face);
    this.#faces.push(...loaded);
    return family;
  }

  async #loadBitmap({ bitmap, pixelArt }: Exclude<Font, { faces: unknown }>): Promise<BitmapFont> {
    const font = await this.#fetch(bitmap)
      .then((buffer) => readBmFont(bitmap, new Uint8Array(buffer)))
      .catch(blame(bitmap));
    const pages = [...font.pages].map(async ([number, written]) => {
      const path = resolvePath(bitmap, written);
      return [number, await this.images.decode(path).catch(blame(path))] as const;
    });
    return new BitmapFont(font, await Promise.all(pages), pixelArt);
  }

  async #fetch(path: string): Promise<ArrayBuffer> {
    const response = await fetch((await this.images.options.assetUrl?.(path)) ?? path);
    if (!response.ok) throw new Error(`the server answered with status ${response.status}.`);
    return response.arrayBuffer();
  }
}

function resolved(font: Font, scene: string): Font {
  if ("bitmap" in font) return { ...font, bitmap: resolvePath(scene, font.bitmap) };
  return { faces: font.faces.map((face) => ({ ...face, file: resolvePath(scene, face.file) })) };
}

function blame(path: string): (cause: unknown) => never {
  return (cause) => {
    throw new Error(`Cannot load the font "${path}": ${messageOf(cause)}`, { cause });
  };
}
