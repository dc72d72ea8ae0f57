import {
  DataArrayTexture,
  DataTexture,
  FloatType,
  LinearFilter,
  LinearMipmapNearestFilter,
  RGBAFormat,
  Texture,
  Vector3,
  type WebGLRenderer,
} from "three";
import type { Spot } from "./shelves.ts";

/** Pages that many pictures share, so that one draw call can show them all. */
export function createPages(
  width: number,
  height: number,
  count: number,
  mipmaps: boolean,
): DataArrayTexture {
  const pages = new DataArrayTexture(null, width, height, count);
  pages.premultiplyAlpha = true;
  pages.magFilter = LinearFilter;
  pages.minFilter = mipmaps ? LinearMipmapNearestFilter : LinearFilter;
  pages.generateMipmaps = mipmaps;
  pages.source.dataReady = false;
  pages.needsUpdate = true;
  return pages;
}

export function paste(gl: WebGLRenderer, from: OffscreenCanvas, pages: Texture, at: Spot): void {
  gl.copyTextureToTexture(new Texture(from), pages, null, new Vector3(at.x, at.y, at.page));
}

const CELLS_IN_RECORD = 4;
const RECORDS_IN_ROW = 256;

/** Gives a shader `reader(record, index)`, the vec4s of the `Records` in `uniform`. */
export const recordsGlsl = (uniform: string, reader: string) => /* glsl */ `
uniform sampler2D ${uniform};

vec4 ${reader}(int record, int index) {
  int across = record % ${RECORDS_IN_ROW} * ${CELLS_IN_RECORD} + index;
  return texelFetch(${uniform}, ivec2(across, record / ${RECORDS_IN_ROW}), 0);
}
`;

export const RECORDS_GLSL = recordsGlsl("records", "cell");

export type Cell = readonly [number, number, number, number];

/** A numbered list of up to four vec4s each, for a shader. One that was never set is all zeros. */
export class Records {
  texture: DataTexture;

  /** It grows past `count` when it has to. */
  constructor(count = 1) {
    this.texture = createRows(Math.ceil(count / RECORDS_IN_ROW));
  }

  set(record: number, ...cells: Cell[]): void {
    const old = this.texture;
    if (record >= old.image.height * RECORDS_IN_ROW) {
      this.texture = createRows(2 * Math.ceil((record + 1) / RECORDS_IN_ROW));
      this.#numbers.set(old.image.data as Float32Array);
      old.dispose();
    }
    this.#numbers.set(cells.flat(), record * CELLS_IN_RECORD * 4);
    this.texture.needsUpdate = true;
  }

  get #numbers(): Float32Array {
    return this.texture.image.data as Float32Array;
  }
}

function createRows(rows: number): DataTexture {
  const width = RECORDS_IN_ROW * CELLS_IN_RECORD;
  const numbers = new Float32Array(width * rows * 4);
  const texture = new DataTexture(numbers, width, rows, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}
