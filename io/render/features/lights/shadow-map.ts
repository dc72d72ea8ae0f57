import {
  HalfFloatType,
  NearestFilter,
  NoBlending,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { createCurtain, disposeCurtain } from "../../curtain.ts";
import type { Uniforms } from "../../painters/painter.ts";
import { paint } from "../post-processing/pass.ts";
import { CASTER_GRID_GLSL, LONGEST_SIDE } from "./caster-grid.ts";
import { LAMPS_GLSL, MOST_SHADOWED } from "./lamps.ts";

// A shadow map has a row for each lamp and a column for each way from it. Its distances are shares
// of the lamp's radius.

const RAYS = 720;

const COMMON = /* glsl */ `
const int RAYS = ${RAYS};
const float RAYS_IN_RADIAN = float(RAYS) / 6.2831853072;
// The blur at a shadow's edge reaches no further than this many rays to each side, and no less than that.
const int WIDEST_BLUR = 20;
const float NARROWEST_BLUR = 1.5;
// Past the lamp's radius.
const float CLEAR = 2.0;

// No remainder, which is slow without a GPU.
vec4 rayAt(sampler2D map, int ray, int row) {
  return texelFetch(map, ivec2(ray + RAYS * (int(ray < 0) - int(ray >= RAYS)), row), 0);
}
`;

/** Where a ray enters something solid, where it has faded in there, and where it is cut off. */
const CAST = /* glsl */ `
${COMMON}
${LAMPS_GLSL}
${CASTER_GRID_GLSL}
uniform float depth;

// Casters in a row, such as tiles, that one ray is followed through.
const int MOST_JOINED = 24;
const vec2 MISSED = vec2(1e30, -1e30);

vec2 source, way, carrier;

// How far along the ray it enters and leaves. What holds or carries the lamp lets it through.
vec2 crossing(vec4 caster) {
  vec2 middle = caster.xy - source;
  vec2 span;
  if (caster.w < 0.0) {
    float aside = middle.x * way.y - middle.y * way.x;
    float square = caster.z * caster.z - aside * aside;
    if (square < 0.0) return MISSED;
    span = dot(middle, way) + vec2(-1.0, 1.0) * sqrt(square);
  } else {
    vec2 near = middle / way - caster.zw / abs(way);
    vec2 far = middle / way + caster.zw / abs(way);
    span = vec2(max(near.x, near.y), min(far.x, far.y));
  }
  return span.x > 0.0 && span.x <= span.y && caster.xy != carrier ? span : MISSED;
}

// Walks the grid. Gives where the first caster is entered and left, and its thickness.
vec3 firstHit(float radius) {
  vec3 hit = vec3(radius, 0.0, -1.0);
  vec2 start = inCells(source);
  ivec2 cell = clamp(ivec2(floor(start)), 0, gridSide - 1);
  vec2 stride = gridPlace.zw / abs(way);
  vec2 exits = abs(vec2(cell) + step(0.0, way) - start) * stride;
  for (int walked = 0; walked < ${2 * LONGEST_SIDE}; walked++) {
    ivec2 list = listOf(cell);
    for (int index = list.x; index < list.y; index++) {
      vec4 caster = texel(casters, index);
      vec2 span = crossing(caster);
      if (span.x < hit.x) hit = vec3(span, 2.0 * min(caster.z, abs(caster.w)));
    }
    if (hit.x <= min(exits.x, exits.y)) break;
    vec2 across = exits.x < exits.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    cell += ivec2(across * sign(way));
    exits += across * stride;
    if (min(cell.x, cell.y) < 0 || max(cell.x, cell.y) >= gridSide) break;
  }
  return hit;
}

// Where the ray comes out of casters that touch, from where it leaves the first.
float lastExit(float exit, float limit, float seam) {
  for (int joined = 0; joined < MOST_JOINED && exit < limit; joined++) {
    float probe = exit + seam;
    ivec2 list = listOf(ivec2(floor(inCells(source + way * probe))));
    for (int index = list.x; index < list.y; index++) {
      vec2 span = crossing(texel(casters, index));
      if (span.x <= probe) exit = max(exit, span.y);
    }
    if (exit < probe) break;
  }
  return min(exit, limit);
}

void main() {
  vec4 shadowed = shadowedLamp(int(gl_FragCoord.y));
  vec3 lamp = lampPlace(int(shadowed.x)).xyz;
  float angle = gl_FragCoord.x / RAYS_IN_RADIAN - 3.1415926536;
  source = lamp.xy;
  way = vec2(cos(angle), sin(angle));
  carrier = shadowed.yz;
  vec3 hit = firstHit(lamp.z);
  pixel = vec4(CLEAR);
  if (hit.z < 0.0) return;
  float faded = hit.x + hit.z * depth;
  pixel.xyz = min(vec3(hit.x, faded, lastExit(hit.y, faded, hit.z * 0.01)) / lamp.z, 1000.0);
}
`;

/** Among the rays that blur into this one: the nearest entry, and the furthest cut. */
const SURVEY = /* glsl */ `
${COMMON}
${LAMPS_GLSL}
uniform sampler2D rays;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  float size = lampShape(int(shadowedLamp(at.y).x)).x * RAYS_IN_RADIAN;
  float nearest = CLEAR;
  float furthest = 0.0;
  for (int aside = -WIDEST_BLUR; aside <= WIDEST_BLUR; aside++) {
    vec4 ray = rayAt(rays, at.x + aside, at.y);
    // A blur is at its widest at the lamp's radius.
    float blur = size * (1.0 / ray.x - 1.0) + NARROWEST_BLUR;
    if (float(abs(aside)) <= max(blur, NARROWEST_BLUR) + 1.0) nearest = min(nearest, ray.x);
    furthest = max(furthest, ray.z);
  }
  pixel = vec4(nearest, furthest, 0.0, 0.0);
}
`;

/** Gives a shader `unshadowed`, with the uniforms of a `ShadowMap`. */
export const SHADOW_MAP_GLSL = /* glsl */ `
${COMMON}
uniform sampler2D rays, surveys;
uniform float shadowOpacity;

// The share of a lamp that reaches a point. Its offset and the lamp's size are shares of the radius.
float unshadowed(int row, vec2 offset, float size) {
  if (row < 0 || shadowOpacity == 0.0) return 1.0;
  float away = length(offset);
  float middle = (atan(offset.y, offset.x) + 3.1415926536) * RAYS_IN_RADIAN;
  vec2 survey = rayAt(surveys, int(middle), row).xy;
  if (away <= survey.x) return 1.0;
  if (away >= survey.y) return 1.0 - shadowOpacity;

  // An edge is sharp at what throws it, and widens from there.
  float blur = min(size * (1.0 / survey.x - 1.0 / away) * RAYS_IN_RADIAN + NARROWEST_BLUR, float(WIDEST_BLUR));
  float edge = 0.004 + size * 0.1;
  vec2 sum = vec2(0.0);
  // A wide blur looks the same with only the even rays.
  int skip = int(blur > 6.0);
  int first = (int(ceil(middle - blur - 0.5)) + skip) & ~skip;
  for (int index = first; float(index) + 0.5 < middle + blur; index += 1 + skip) {
    vec3 ray = rayAt(rays, index, row).xyz;
    float weight = 1.0 - abs(float(index) + 0.5 - middle) / blur;
    float lit = 1.0 - smoothstep(ray.x, ray.y + 1e-4, away);
    sum += vec2(lit * clamp((ray.z - away) / edge, 0.0, 1.0), 1.0) * weight;
  }
  return mix(1.0, sum.x / sum.y, shadowOpacity);
}
`;

/** How far each lamp shines in each direction. */
export class ShadowMap {
  readonly #targets = [createRows(), createRows()];
  readonly uniforms = {
    rays: { value: this.#targets[0].texture },
    surveys: { value: this.#targets[1].texture },
    shadowOpacity: { value: 0 },
  };
  readonly #depth = { value: 0 };
  readonly #passes;

  /** `given` are the uniforms of the lamps and of the grid. */
  constructor(
    private readonly gl: WebGLRenderer,
    given: Uniforms,
  ) {
    this.#passes = [
      createCurtain(CAST, { ...given, depth: this.#depth }),
      createCurtain(SURVEY, { ...given, rays: this.uniforms.rays }),
    ];
    for (const { material } of this.#passes) material.blending = NoBlending;
  }

  draw(rows: number, { depth, opacity }: { depth: number; opacity: number }): void {
    this.#depth.value = depth;
    this.uniforms.shadowOpacity.value = opacity;
    for (const [index, target] of this.#targets.entries()) {
      target.viewport.set(0, 0, RAYS, rows);
      this.gl.setRenderTarget(target);
      paint(this.gl, this.#passes[index]);
    }
  }

  /** In place of `draw`, when nothing throws a shadow. */
  skip(): void {
    this.uniforms.shadowOpacity.value = 0;
  }

  dispose(): void {
    for (const target of this.#targets) target.dispose();
    this.#passes.forEach(disposeCurtain);
  }
}

function createRows(): WebGLRenderTarget {
  return new WebGLRenderTarget(RAYS, MOST_SHADOWED, {
    type: HalfFloatType,
    depthBuffer: false,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
}
