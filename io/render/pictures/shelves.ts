export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly page: number;
}

interface Shelf {
  readonly y: number;
  readonly page: number;
  readonly height: number;
  used: number;
}

/** A shelf takes boxes down to this share of its height. */
const LOOSEST_FIT = 0.7;

/** Packs boxes in rows on pages. Tallest first packs best, but any order works. */
export class Shelves {
  /** How many pages are in use. */
  pages = 1;
  readonly #shelves: Shelf[] = [];
  #y = 0;

  constructor(
    readonly width: number,
    readonly height = width,
  ) {}

  /** The box is no larger than a page. */
  add(width: number, height: number): Spot {
    const fits = (shelf: Shelf) =>
      shelf.used + width <= this.width &&
      height <= shelf.height &&
      height >= shelf.height * LOOSEST_FIT;
    const shelf = this.#shelves.findLast(fits) ?? this.#open(height);
    shelf.used += width;
    return { x: shelf.used - width, y: shelf.y, page: shelf.page };
  }

  #open(height: number): Shelf {
    if (this.#y + height > this.height) {
      this.pages++;
      this.#y = 0;
    }
    const shelf = { y: this.#y, page: this.pages - 1, height, used: 0 };
    this.#y += height;
    this.#shelves.push(shelf);
    return shelf;
  }
}
