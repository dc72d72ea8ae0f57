/** So large that the system gives it fresh pages, which take no memory until they are written. */
const BLOCK_BYTES = 32 * 1024 * 1024;
/** A larger array is of no small world. */
const MOST_BYTES = BLOCK_BYTES / 32;
/** One world keeps its whole block alive, so a few worlds are better off without. */
const CROWD_BYTES = 2 * BLOCK_BYTES;

/**
 * Where one scene's worlds put their arrays once there are many of them. Most of each is room
 * that is never used, and a buffer of its own would be cleared, and so take memory, from end to end.
 */
export class UntouchedPages {
  /** What the worlds that are not disposed of have asked for. */
  #asked = 0;
  #block: ArrayBuffer | undefined;
  #used = 0;

  /** A place for so many zeros, or undefined if they are better in a buffer of their own. */
  take(bytes: number): { buffer: ArrayBuffer; offset: number } | undefined {
    this.#asked += bytes;
    if (this.#asked < CROWD_BYTES || bytes > MOST_BYTES) return;
    if (!this.#block || this.#used + bytes > BLOCK_BYTES) {
      this.#block = new ArrayBuffer(BLOCK_BYTES);
      this.#used = 0;
    }
    this.#used += bytes;
    return { buffer: this.#block, offset: this.#used - bytes };
  }

  /** A world that asked for so many in all is gone. */
  forget(bytes: number): void {
    this.#asked -= bytes;
    if (this.#asked === 0) this.#block = undefined;
  }
}

/** A written page lasts as long as its block, which outlives most of its worlds. So they must write few. */
const MOST_FILLED = 1 / 4;

const byScene = new WeakMap<object, UntouchedPages>();

/** By a scene's set of definitions. Undefined for a world that is `expected` to use many of its `size` ids. */
export function untouchedPagesFor(
  definitions: object,
  expected: number,
  size: number,
): UntouchedPages | undefined {
  if (expected > size * MOST_FILLED) return undefined;
  if (!byScene.has(definitions)) byScene.set(definitions, new UntouchedPages());
  return byScene.get(definitions);
}
