import type { WebGLRenderer } from "three";
import { ColumnTexture } from "../../feed/column-texture.ts";
import type { Span } from "../../feed/members.ts";
import { Mirror, type NumberColumn, ROW_WORDS } from "../../feed/mirror.ts";
import type { Uniforms } from "../../painters/painter.ts";

const NAMES = [
  // By place in the drawing order.
  "entries",
  // By id, as in `Styles`.
  "blends",
  "scrollers",
  "clipNumbers",
  // By id, the fields of Parallax.
  "scrollX",
  "scrollY",
  "scrollOriginX",
  "scrollOriginY",
  // By a clip's number.
  "clipMasks",
  "clipInverts",
  "clipNexts",
] as const;
type Name = (typeof NAMES)[number];

/** Gives a shader `lookUp(column, index)`. Columns are laid out as a feed's are. */
export const STYLE_COLUMNS_GLSL = /* glsl */ `
uniform isampler2DArray styleColumns;
uniform ivec2 ${NAMES.join(", ")};

int lookUp(ivec2 column, int index) {
  if (column.x < 0) return column.y;
  ivec2 at = ivec2(index & ${ROW_WORDS - 1}, index >> ${Math.log2(ROW_WORDS)});
  return texelFetch(styleColumns, ivec3(at, column.x), 0).r;
}
`;

interface Followed {
  readonly column: NumberColumn;
  readonly spans: readonly Span[];
  mirror: Mirror;
}

/** Keeps what the linked shaders read, besides the feeds, on the GPU. */
export class StyleColumns {
  readonly uniforms: Uniforms = Object.fromEntries([
    ["styleColumns", { value: null }],
    ...NAMES.map((name) => [name, { value: [-1, 0] }]),
  ]);
  readonly #followed = new Map<Name, Followed>();
  #texture = new ColumnTexture();

  /** Only what lies in `spans` may be looked up. */
  set(name: Name, column: NumberColumn, spans: readonly Span[]): void {
    if (spans.length === 0) return;
    const last = this.#followed.get(name);
    if (last && last.column.length < column.length) this.#startAgain();
    const mirror = last?.mirror ?? new Mirror();
    mirror.follow(column, spans);
    this.#followed.set(name, { column, spans, mirror });
  }

  /** Gives the bytes sent. */
  upload(gl: WebGLRenderer): number {
    const mirrors = Array.from(this.#followed.values(), ({ mirror }) => mirror);
    const bytes = this.#texture.upload(gl, mirrors);
    this.uniforms.styleColumns.value = this.#texture.texture;
    for (const [name, { mirror }] of this.#followed) {
      this.uniforms[name].value = [this.#texture.layerOf(mirror), mirror.constant ?? 0];
    }
    return bytes;
  }

  dispose(): void {
    this.#texture.dispose();
  }

  /** A mirror is for a column of one length. */
  #startAgain(): void {
    this.#texture.dispose();
    this.#texture = new ColumnTexture();
    for (const followed of this.#followed.values()) {
      followed.mirror = new Mirror();
      followed.mirror.follow(followed.column, followed.spans);
    }
  }
}

/** `words` if it has room for `count`, or else a new array with room to spare. */
export function withRoom(words: Uint32Array, count: number): Uint32Array {
  return words.length >= count ? words : new Uint32Array(Math.max(ROW_WORDS, 2 * count));
}
