// A source is one burst, or one entity's path. Particles and trails both draw from a list of them.
import type { World } from "tickloom";
import { type Path, POINT_SIZE } from "../../../../systems/particles/paths.ts";
import { IN_PIXELS, type Variation } from "../../../../systems/particles/variation.ts";
import { TEXELS_GLSL, Texels } from "./texels.ts";

const TEXELS_IN_SOURCE = 5;
const WITH_WORLD = { x: 1, y: 1, originX: 0, originY: 0 };

/** Where a source's points lie on the GPU. */
export interface Way {
  readonly start: number;
  readonly length: number;
  /** The tick of its newest point. */
  readonly lastTick: number;
}

/** Every time that the shader gets is counted from the present, so none grows with the run. */
export const SOURCES_GLSL = /* glsl */ `
${TEXELS_GLSL}
uniform sampler2D sources, points;
uniform int firstSource;
uniform float tickRate;
uniform vec2 canvasSize, bars, viewCentre, viewCentreRest, viewShift, viewTurn;
uniform float viewScale, screenScale, pixelRatio, longestStep;

int firstPoint, pointCount, newestPoint, space, sourceFrame;
// Ticks by which the frame lies behind the newest point. Below 0 once the source has gone.
float lag;
// Pixels in one of the source's units, without its scale.
float unit;
float sourceScale;
vec4 sourceTint;
// The speeds of its Parallax, and then the origin.
vec4 scroll;

// Gives the four numbers that the kind of effect keeps for the source.
vec4 readSource(int index) {
  int at = (firstSource + index) * ${TEXELS_IN_SOURCE};
  vec4 way = texel(sources, at);
  vec4 variation = texel(sources, at + 1);
  firstPoint = int(way.x);
  pointCount = int(way.y);
  newestPoint = int(way.z);
  lag = way.w;
  space = int(variation.x);
  sourceScale = variation.y;
  sourceFrame = int(variation.z);
  sourceTint = texel(sources, at + 2);
  unit = space < 0 ? viewScale : space >= ${IN_PIXELS} ? pixelRatio : screenScale;
  scroll = texel(sources, at + 3);
  return texel(sources, at + 4);
}

// An x, a y, an angle and a strength, some ticks before the newest.
vec4 pointAt(int back) {
  int index = newestPoint - clamp(back, 0, pointCount - 1);
  return texel(points, firstPoint + (index < 0 ? index + pointCount : index));
}

// The way from one point to the next, or none if the entity was put there.
vec2 stepBetween(vec4 older, vec4 newer) {
  vec2 moved = newer.xy - older.xy;
  return length(moved) <= longestStep ? moved : vec2(0.0);
}

vec2 turnedBy(vec2 by, vec2 offset) {
  return vec2(offset.x * by.x - offset.y * by.y, offset.x * by.y + offset.y * by.x);
}

// An offset in the source's units, in pixels.
vec2 onCanvas(vec2 offset) { return (space < 0 ? turnedBy(viewTurn, offset) : offset) * unit; }

// A place and an offset from it, apart so that the offset stays exact far from the origin.
vec2 toPixels(vec2 place, vec2 offset) {
  vec2 centre = viewCentre * scroll.xy + (scroll.zw + viewShift) * (1.0 - scroll.xy);
  if (space < 0) return canvasSize / 2.0 + onCanvas((place - centre) + (offset - viewCentreRest * scroll.xy));
  int anchor = space % ${IN_PIXELS};
  vec2 share = vec2(anchor % 3, 2 - anchor / 3) / 2.0;
  return mix(bars, canvasSize - bars, share) + onCanvas(place + offset);
}

void emit(vec2 at) { gl_Position = vec4(at / canvasSize * 2.0 - 1.0, 0.0, 1.0); }
void hide() { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); }

// The vertex's corner of its quad, from (0, 0) to (1, 1).
vec2 cornerOfQuad() {
  int vertex = gl_VertexID % 6;
  return vec2(vertex & 1, vertex >= 2 && vertex != 3);
}
`;

/** The sources of one feature on the GPU. Points are sent for each tick, and the rest for each frame. */
export class Sources {
  readonly #points = new Texels();
  readonly #sources = new Texels();
  readonly uniforms;

  constructor(private readonly world: World) {
    this.uniforms = {
      points: this.#points.uniform,
      sources: this.#sources.uniform,
      tickRate: { value: world.scene.tickRate },
    };
  }

  /** How many have been added in this frame. */
  get count(): number {
    return this.#sources.length / TEXELS_IN_SOURCE;
  }

  addPath({ points, lastTick }: Path): Way {
    const start = this.#points.length;
    this.#points.pushAll(points);
    return { start, length: points.length / POINT_SIZE, lastTick };
  }

  addPoint(x: number, y: number, angle: number, strength: number): Way {
    const start = this.#points.length;
    this.#points.push(x, y, angle, strength);
    return { start, length: 1, lastTick: this.world.tick };
  }

  /** The last four numbers are what `readSource` gives the shader. */
  add(
    way: Way,
    { space, scale, tint, frame = 0, parallax = WITH_WORLD }: Variation,
    alpha: number,
    x = 0,
    y = 0,
    z = 0,
    w = 0,
  ): void {
    const sources = this.#sources;
    const lag = way.lastTick - this.world.tick + 1 - alpha;
    sources.push(way.start, way.length, way.lastTick % way.length, lag);
    sources.push(space, scale, frame, 0);
    sources.push(shareOf(tint, 24), shareOf(tint, 16), shareOf(tint, 8), shareOf(tint, 0));
    sources.push(parallax.x, parallax.y, parallax.originX, parallax.originY);
    sources.push(x, y, z, w);
  }

  sendPoints(): void {
    this.#points.send();
  }

  sendSources(): void {
    this.#sources.send();
  }

  dispose(): void {
    this.#points.dispose();
    this.#sources.dispose();
  }
}

/** One byte of a packed colour, from 0 to 1. */
export function shareOf(colour: number, shift: number): number {
  return ((colour >>> shift) & 0xff) / 255;
}
