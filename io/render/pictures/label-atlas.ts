import type { WebGLRenderer } from "three";
import { type LabelStyle, Letterer, type Typeface } from "./lettering.ts";
import { Shelves } from "./shelves.ts";
import { createPages, paste, Records } from "./textures.ts";

/** In texels. */
export const LABEL_PAGE = 2048;
const MOST_PAGES = 8;
/** As the text's shader knows them. */
export const FILTERS = { sharpened: 0, smooth: 1, pixelArt: 2 };

/** The labels drawn so far. Entities that show the same text in the same style share one. */
export class LabelAtlas {
  pages = createPages(LABEL_PAGE, LABEL_PAGE, 1, false);
  readonly records = new Records();
  /** By a label's number. 0 is none. */
  styles: (LabelStyle | undefined)[] = [undefined];
  readonly #numbers = new Map<string, number>();
  readonly #letterer = new Letterer();
  #shelves = new Shelves(LABEL_PAGE);

  constructor(private readonly gl: WebGLRenderer) {}

  /** Undefined if there is no room left. */
  numberOf(style: LabelStyle, typeface: Typeface = this.#letterer): number | undefined {
    const key = JSON.stringify(Object.values(style));
    return this.#numbers.get(key) ?? this.#add(key, style, typeface);
  }

  clear(): void {
    this.styles = [undefined];
    this.#numbers.clear();
    this.#shelves = new Shelves(LABEL_PAGE);
  }

  /** Clears the atlas and doubles it. Gives false if it is as large as it gets. */
  grow(): boolean {
    this.clear();
    const count = this.pages.image.depth * 2;
    if (count > MOST_PAGES) return false;
    this.pages.dispose();
    this.pages = createPages(LABEL_PAGE, LABEL_PAGE, count, false);
    return true;
  }

  dispose(): void {
    this.pages.dispose();
    this.records.texture.dispose();
  }

  #add(key: string, style: LabelStyle, typeface: Typeface): number | undefined {
    const drawn = typeface.draw(style, LABEL_PAGE);
    const { canvas, filter = "sharpened" } = drawn;
    const spot = this.#shelves.add(canvas.width, canvas.height);
    if (spot.page >= this.pages.image.depth) return undefined;
    paste(this.gl, canvas, this.pages, spot);
    const number = this.styles.push(style) - 1;
    this.#numbers.set(key, number);
    this.records.set(
      number,
      [spot.x, spot.y, canvas.width, drawn.height],
      [drawn.anchorX, drawn.anchorY, drawn.size, drawn.linesHeight],
      [spot.page, Number(style.outline > 0), Number(style.paint !== undefined), FILTERS[filter]],
    );
    return number;
  }
}
