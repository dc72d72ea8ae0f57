import { messageOf, type RowOf, resolvePath, type Table, type World } from "tickloom";
import { Images } from "tickloom/components/graphics";
import type { Typefaces } from "./lettering.ts";

/** How many of a scene's images have loaded, for a loading bar. */
export interface ImageProgress {
  /** Those that failed count too, so this always reaches `total`. */
  readonly loaded: number;
  readonly total: number;
}

export interface ImageOptions {
  /** Where to fetch the file that the scene's host knows by `path`. By default, `path` itself. */
  assetUrl?(path: string): string | Promise<string>;
  /** Called when a scene's images start to load, and after each. */
  onProgress?(progress: ImageProgress): void;
  /** An image could not be loaded, and its sprites are left out. By default, `reportError`. */
  onError?(error: Error): void;
}

/** An SVG stays an element, to be drawn at whatever size is needed. */
export type Decoded = ImageBitmap | HTMLImageElement;

export interface Picture {
  readonly row: RowOf<typeof Images>;
  readonly source: Decoded;
}

/** The fonts that scenes have brought. The feature "fonts" loads them. */
export interface FontCache {
  typefacesOf(world: World): Typefaces | undefined;
  dispose(): void;
}

/** Loads each file once, however many scenes use it. */
export class ImageCache {
  /** By table and then by name, once all of the present scene's have loaded or failed. */
  tables: ReadonlyMap<Table, ReadonlyMap<string, Picture>> | undefined;
  loading: Promise<void> = Promise.resolve();
  fonts: FontCache | undefined;
  readonly #requests = new Map<string, Promise<void>>();
  readonly #decoded = new Map<string, Decoded>();
  /** Tells a load that a later scene has replaced it. */
  #loads = 0;

  constructor(
    readonly options: ImageOptions,
    private readonly onLoaded: () => void,
  ) {}

  /** Those of `Images`. */
  get pictures(): ReadonlyMap<string, Picture> | undefined {
    return this.tables?.get(Images);
  }

  /** Loads the files of `Images`, and of any table that has the same kind of row. */
  loadFor(world: World): void {
    const load = ++this.#loads;
    const tables = [...world.scene.catalogue.tables.values()].filter(isOfImages);
    const filesOf = (table: typeof Images) =>
      world.table(table).names.map((name) => {
        const row = world.table(table).get(name);
        const path = isEmbedded(row.file) ? row.file : resolvePath(world.scene.path, row.file);
        return { name, row, path };
      });
    const paths = new Set(tables.flatMap(filesOf).map(({ path }) => path));
    const missing = [...paths].filter((path) => !this.#decoded.has(path));
    let loaded = paths.size - missing.length;
    const report = () => this.options.onProgress?.({ loaded, total: paths.size });
    const picturesOf = (table: typeof Images) =>
      filesOf(table).flatMap(({ name, row, path }) => {
        const source = this.#decoded.get(path);
        return source ? [[name, { row, source }] as const] : [];
      });
    const finish = () => {
      this.tables = new Map(tables.map((table) => [table, new Map(picturesOf(table))]));
    };

    this.tables = undefined;
    report();
    // At once if nothing is missing, so that a scene change shows no frame without its sprites.
    if (missing.length === 0) finish();
    const requests = missing.map(async (path) => {
      await this.#request(path);
      if (load !== this.#loads) return;
      if (++loaded === paths.size) finish();
      report();
      if (this.tables) this.onLoaded();
    });
    this.loading = Promise.all(requests).then(() => undefined);
  }

  dispose(): void {
    this.#loads++;
    this.tables = undefined;
    this.#decoded.clear();
    this.fonts?.dispose();
    this.fonts = undefined;
  }

  /** A failure is forgotten, so that the next scene to need the file tries again. */
  #request(path: string): Promise<void> {
    const { onError = reportError } = this.options;
    const request =
      this.#requests.get(path) ??
      this.decode(path)
        .then((decoded) => void this.#decoded.set(path, decoded))
        .catch((cause) => {
          const name = isEmbedded(path) ? `${path.slice(0, 40)}…` : path;
          onError(new Error(`Cannot load the image "${name}": ${messageOf(cause)}`, { cause }));
        })
        .finally(() => this.#requests.delete(path));
    this.#requests.set(path, request);
    return request;
  }

  /** Fetches a picture, and does not keep it. */
  async decode(path: string): Promise<Decoded> {
    const image = new Image();
    image.crossOrigin = "anonymous";
    image.src = isEmbedded(path) ? path : ((await this.options.assetUrl?.(path)) ?? path);
    await image.decode().catch(() => {
      throw new Error("the file is missing, or is not a picture.");
    });
    // With no colour profile applied, so that a `transparent` colour is the one in the file.
    return /\.svg$|^data:image\/svg/i.test(path)
      ? image
      : createImageBitmap(image, { colorSpaceConversion: "none" });
  }
}

function isEmbedded(file: string): boolean {
  return file.startsWith("data:");
}

function isOfImages(table: Table): table is typeof Images {
  return table.row === Images.row;
}
