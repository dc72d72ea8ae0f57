import { DataTexture, FloatType, type IUniform, MathUtils, RGBAFormat } from "three";

const ROW = 512;

/** Gives a shader `texel(list, index)`, for the uniform of a `Texels`. */
export const TEXELS_GLSL = /* glsl */ `
vec4 texel(sampler2D list, int index) {
  return texelFetch(list, ivec2(index % ${ROW}, index / ${ROW}), 0);
}
`;

/** A list of vec4s for a shader, which is written from its start again and again. */
export class Texels {
  readonly uniform: IUniform<DataTexture> = { value: createTexture(new Float32Array(ROW * 4)) };
  length = 0;
  #numbers = this.uniform.value.image.data as Float32Array;

  push(x: number, y: number, z: number, w: number): void {
    const at = this.#append(1);
    const numbers = this.#numbers;
    numbers[at] = x;
    numbers[at + 1] = y;
    numbers[at + 2] = z;
    numbers[at + 3] = w;
  }

  pushAll(numbers: Float32Array): void {
    const at = this.#append(numbers.length / 4);
    this.#numbers.set(numbers, at);
  }

  /** Has what was pushed sent to the GPU, and starts the list again. */
  send(): void {
    const room = this.#numbers.length / 4;
    if (room > ROW && this.length < room / 4) this.#resize();
    if (this.length > 0) this.uniform.value.needsUpdate = true;
    this.length = 0;
  }

  dispose(): void {
    this.uniform.value.dispose();
  }

  #append(count: number): number {
    const at = this.length * 4;
    this.length += count;
    if (this.length * 4 > this.#numbers.length) this.#resize();
    return at;
  }

  #resize(): void {
    const numbers = new Float32Array(4 * MathUtils.ceilPowerOfTwo(Math.max(ROW, this.length)));
    numbers.set(this.#numbers.subarray(0, numbers.length));
    this.dispose();
    this.#numbers = numbers;
    this.uniform.value = createTexture(numbers);
  }
}

function createTexture(numbers: Float32Array): DataTexture {
  const texture = new DataTexture(numbers, ROW, numbers.length / 4 / ROW, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}
