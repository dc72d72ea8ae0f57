import { DataTexture, FloatType, type RawShaderMaterial, RGBAFormat } from "three";
import type { World } from "tickloom";
import { Position } from "tickloom/components/motion";
import { type Look, MOST_MEMBERS } from "../../../../systems/effects/logs.ts";
import { type Brush, createMaterial } from "../../painters/painter.ts";
import { combine } from "./looks.ts";

const ROW = 256;
/** An id, an offset and a scale; then a flash's colour, its strength and an opacity. */
const TEXELS_PER_LOOK = 2;

/** Firefox clears every output at the start of `main`, so these must come before it. */
const OUTPUTS = /* glsl */ `
flat out vec4 lookFlash;
flat out float lookOpacity;
`;

const VERTEX = /* glsl */ `
uniform sampler2D looks;
uniform int lookCount;

vec4 lookTexel(int index, int part) {
  int at = index * ${TEXELS_PER_LOOK} + part;
  return texelFetch(looks, ivec2(at % ${ROW}, at / ${ROW}), 0);
}

// The looks are in order of id.
void retouch() {
  lookFlash = vec4(0.0);
  lookOpacity = 1.0;
  for (int low = 0, high = lookCount; low < high;) {
    int middle = (low + high) / 2;
    vec4 pose = lookTexel(middle, 0);
    if (int(pose.x) < id) low = middle + 1;
    else if (int(pose.x) > id) high = middle;
    else {
      vec4 paint = lookTexel(middle, 1);
      origin += alongCanvas(pose.yz) * stretch;
      stretch *= pose.w;
      lookFlash = vec4(vec3((ivec3(int(paint.x)) >> ivec3(16, 8, 0)) & 0xff), paint.y) / 255.0;
      lookOpacity = paint.z;
      return;
    }
  }
}
`;

const FRAGMENT = /* glsl */ `
flat in vec4 lookFlash;
flat in float lookOpacity;

void main() {
  paintPlain();
  pixel = vec4(mix(pixel.rgb, lookFlash.rgb * pixel.a, lookFlash.a), pixel.a) * lookOpacity;
}
`;

/** Changes how some of one world's entities are drawn, whatever draws them, and leaves the world alone. */
export class Retoucher {
  readonly #looks = new Map<number, Look>();
  readonly #data = new Float32Array(MOST_MEMBERS * TEXELS_PER_LOOK * 4);
  readonly #texture = new DataTexture(
    this.#data,
    ROW,
    (MOST_MEMBERS * TEXELS_PER_LOOK) / ROW,
    RGBAFormat,
    FloatType,
  );
  readonly #uniforms = { looks: { value: this.#texture }, lookCount: { value: 0 } };
  readonly #brushes = new Map<Brush, Brush>();

  constructor(private readonly world: World) {}

  /** For the next `upload`. The family grows and shrinks about `root`. */
  add(root: number, ids: readonly number[], look: Look): void {
    const { world } = this;
    const { x, y } = world.columns(Position);
    for (const id of ids) {
      const isPlaced = world.has(id, Position) && world.has(root, Position);
      const spread = (column: Float32Array) =>
        isPlaced ? (column[id] - column[root]) * (look.scale - 1) : 0;
      const own = { ...look, x: look.x + spread(x), y: look.y + spread(y) };
      const other = this.#looks.get(id);
      if (other || this.#looks.size < MOST_MEMBERS)
        this.#looks.set(id, other ? combine(other, own) : own);
    }
  }

  /** Sends the looks that were added since the last time, in place of those. */
  upload(): void {
    const looks = [...this.#looks].sort(([a], [b]) => a - b);
    for (const [index, [id, { x, y, scale, colour, opacity }]] of looks.entries()) {
      this.#data.set(
        [id, x, y, scale, colour >>> 8, colour & 0xff, opacity],
        index * TEXELS_PER_LOOK * 4,
      );
    }
    this.#uniforms.lookCount.value = looks.length;
    if (looks.length > 0) this.#texture.needsUpdate = true;
    this.#looks.clear();
  }

  /** The same brush, but heeding the looks. */
  restyle(plain: Brush): Brush {
    const brush = this.#brushes.get(plain) ?? {
      ...plain,
      quads: plain.quads && this.restyle(plain.quads),
      material: this.#materialLike(plain.material),
    };
    this.#brushes.set(plain, brush);
    return brush;
  }

  dispose(): void {
    for (const { material } of this.#brushes.values()) material.dispose();
    this.#texture.dispose();
  }

  #materialLike({ uniforms, vertexShader, fragmentShader }: RawShaderMaterial): RawShaderMaterial {
    return createMaterial(
      { ...uniforms, ...this.#uniforms },
      ["#define RETOUCHED", OUTPUTS, vertexShader, VERTEX].join("\n"),
      ["#define main paintPlain", fragmentShader, "#undef main", FRAGMENT].join("\n"),
    );
  }
}
