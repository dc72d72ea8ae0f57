import { MOST_STOPS } from "../../../../components/particles/written.ts";
import type { Shaders } from "../../painters/painter.ts";
import { RECORDS_GLSL } from "../../pictures/textures.ts";
import { GROUP_NUMBERS } from "./births.ts";

export const LOOKS = ["circle", "glow", "square", "ring"] as const;

/** Works out one particle from its source, its number and its age. */
const PARTICLE = /* glsl */ `
uniform int groupSize, tintCount;
uniform float period, direction, spread, inherit, drag, sway, streak, parallax;
uniform vec2 lives, speeds, scales, angles, spins, pull, box, radii;
uniform bool isOutward, isAttached;
uniform vec4 tints[${MOST_STOPS}];
flat out vec4 shade;

const float TURN = 6.2831853072;

uint luck;
// The share of its life that has gone, and its width in pixels.
float share, size;
// In pixels: its middle, a cosine and sine, and the length that its streak adds.
vec2 middle, facing;
float streakLength;

uint scramble(uint bits) {
  bits = (bits ^ (bits >> 16)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  return bits ^ (bits >> 16);
}

float random() {
  luck += 0x9e3779b9u;
  return float(scramble(luck) >> 8) / 16777216.0;
}

float between(vec2 ends) { return mix(ends.x, ends.y, random()); }

vec2 headingOf(float angle) {
  float reduced = angle - TURN * round(angle / TURN);
  return vec2(cos(reduced), sin(reduced));
}

// The point this many ticks before the newest. Its place is apart: a point's own, and a rest.
vec4 poseAt(float back, out vec2 rest, out vec2 velocity) {
  back = max(back, 0.0);
  vec4 newer = pointAt(int(back));
  vec4 older = pointCount > 1 ? pointAt(int(back) + 1) : newer;
  vec2 moved = stepBetween(older, newer);
  float turned = newer.z - older.z;
  rest = -moved * fract(back);
  velocity = moved * tickRate;
  newer.z -= (turned - TURN * round(turned / TURN)) * fract(back);
  return newer;
}

// Gives whether the particle is alive. A source's oldest come first, to be drawn under the rest.
bool findParticle(int index) {
  vec4 births = readSource(index / slots);
  int slot = index % slots;
  int groupsAgo = int(births.z) - 1 - slot / groupSize;
  if (groupsAgo < 0) return false;
  uint group = uint(int(births.x) - groupsAgo) & ${GROUP_NUMBERS - 1}u;
  luck = scramble(scramble(scramble(uint(births.w)) + group) + uint(slot % groupSize));
  float age = births.y + float(groupsAgo) * period;
  share = age / between(lives);
  if (share >= 1.0) return false;

  vec2 rest, carried;
  vec4 pose = poseAt(lag + age * tickRate, rest, carried);
  if (random() >= pose.w) return false;
  if (isAttached) pose = poseAt(lag, rest, carried);
  vec2 turn = headingOf(pose.z);

  float bearing = TURN * random();
  vec2 start = (vec2(random(), random()) - 0.5) * box;
  start += headingOf(bearing) * sqrt(between(radii * radii));
  if (box != vec2(0.0)) bearing = atan(start.y, start.x);
  float aim = pose.z + (isOutward ? bearing : direction) + (random() - 0.5) * spread;
  vec2 launch = headingOf(aim) * between(speeds) * sourceScale;
  if (!isAttached) launch += carried * inherit;

  // Under drag: how far a unit of speed and a unit of pull carry it. The series spares 32 bits a 0/0.
  float slowed = drag * age;
  float kept = exp(-slowed);
  float coasted = slowed < 0.1 ? age * (1.0 - slowed / 2.0 + slowed * slowed / 6.0) : (1.0 - kept) / drag;
  float fallen = slowed < 0.1 ? age * age * (0.5 - slowed / 6.0 + slowed * slowed / 24.0) : (age - coasted) / drag;
  vec2 phases = TURN * vec2(random(), random());
  vec2 wandered = sin(phases + age * (1.0 + 2.0 * vec2(random(), random()))) - sin(phases);
  vec2 offset = launch * coasted + (turnedBy(turn, start) + pull * fallen + wandered * sway) * sourceScale;
  if (scroll.xy == vec2(1.0)) scroll = vec4(parallax, parallax, 0.0, 0.0);
  middle = toPixels(pose.xy, rest + offset);

  size = sizeAt(share) * between(scales) * sourceScale * unit;
  facing = onCanvas(headingOf(pose.z + between(angles) + between(spins) * age)) / unit;
  streakLength = 0.0;
  if (streak >= 0.0) {
    vec2 velocity = onCanvas(launch * kept + pull * coasted * sourceScale);
    if (velocity != vec2(0.0)) facing = normalize(velocity);
    streakLength = length(velocity) * min(streak, age);
    middle -= facing * streakLength / 2.0;
  }
  shade = shadeAt(share, sourceTint * tints[int(random() * float(tintCount))]);
  return size > 0.0;
}
`;

/** One that is thinner than a pixel is drawn that wide but fainter, so that it does not twinkle. */
const SHAPE_VERTEX = /* glsl */ `
${PARTICLE}
// In pixels: half of its streak, and its radius.
flat out vec2 extent;

void findExtent() {
  extent = vec2(streakLength, max(size, 1.5)) / 2.0;
  float thinness = size / (2.0 * extent.y);
  shade *= thinness * (streakLength + size) / (streakLength + 2.0 * extent.y);
}
`;

const SHAPE_FRAGMENT = /* glsl */ `
uniform int look;
flat in vec4 shade;
flat in vec2 extent;

float coverAt(vec2 offset) {
  vec2 beyond = vec2(max(abs(offset.x) - extent.x, 0.0), abs(offset.y));
  float reach = look == ${LOOKS.indexOf("square")} ? max(beyond.x, beyond.y) : length(beyond);
  if (look == ${LOOKS.indexOf("glow")}) {
    float left = max(1.0 - reach * reach / (extent.y * extent.y), 0.0);
    return left * left * left;
  }
  float hole = look == ${LOOKS.indexOf("ring")} ? clamp(min(0.85 * extent.y, extent.y - 1.0) - reach + 0.5, 0.0, 1.0) : 0.0;
  return clamp(extent.y - reach + 0.5, 0.0, 1.0) - hole;
}
`;

export const SHAPE_QUADS: Shaders = {
  vertex: /* glsl */ `
${SHAPE_VERTEX}
out vec2 offset;

void main() {
  if (!findParticle(gl_VertexID / 6)) {
    hide();
    return;
  }
  findExtent();
  offset = (cornerOfQuad() * 2.0 - 1.0) * (vec2(extent.x, 0.0) + extent.y + 0.5);
  emit(middle + turnedBy(facing, offset));
}
`,
  fragment: /* glsl */ `
${SHAPE_FRAGMENT}
in vec2 offset;

void main() { pixel = shade * coverAt(offset); }
`,
};

/** The same picture from one vertex each, for particles that are small and round. */
export const SHAPE_POINTS: Shaders = {
  vertices: 1,
  vertex: /* glsl */ `
${SHAPE_VERTEX}
// From the particle's middle to the point's, and the point's width.
flat out vec3 placing;

void main() {
  gl_PointSize = 1.0;
  hide();
  if (!findParticle(gl_VertexID)) return;
  findExtent();
  // Some GPUs drop a point whose centre is off the canvas. Moved onto it, it still covers the rest.
  vec2 centre = clamp(middle, vec2(0.25), canvasSize - 0.25);
  gl_PointSize = 2.0 * extent.y + 1.0;
  placing = vec3(centre - middle, gl_PointSize);
  if (length(placing.xy) < gl_PointSize) emit(centre);
}
`,
  fragment: /* glsl */ `
${SHAPE_FRAGMENT}
flat in vec3 placing;

void main() {
  pixel = shade * coverAt(placing.xy + (gl_PointCoord - 0.5) * vec2(placing.z, -placing.z));
}
`,
};

/** The cells of a frame's record are those that `SpriteAtlas` writes. */
export const FRAME_QUADS: Shaders = {
  vertex: /* glsl */ `
${PARTICLE}
${RECORDS_GLSL}
uniform sampler2D frames;
uniform int frameCount;
uniform bool picksFrame, hasOwnSize;
flat out vec4 area, storage;
out vec2 onPage;

void main() {
  hide();
  if (!findParticle(gl_VertexID / 6)) return;
  int code = int(texel(frames, int((picksFrame ? random() : share) * float(frameCount))).x);
  if (sourceFrame > 0) code = sourceFrame;
  area = cell(code, 0);
  storage = cell(code, 3);
  if (area.z == 0.0) return;
  vec4 kept = cell(code, 1);
  vec4 sizeAndShift = cell(code, 2);
  vec2 whole = sizeAndShift.xy * size / (hasOwnSize ? sizeAndShift.x : 1.0) + vec2(streakLength, 0.0);
  vec2 corner = cornerOfQuad();
  vec2 at = (mix(kept.xy, kept.zw, corner) - 0.5) * vec2(1.0, -1.0) - sizeAndShift.zw;
  onPage = area.xy + area.zw * (storage.y > 0.0 ? vec2(1.0 - corner.y, corner.x) : corner);
  emit(middle + turnedBy(facing, at * whole));
}
`,
  fragment: /* glsl */ `
uniform sampler2DArray pages;
uniform vec2 pageSize;
flat in vec4 shade, area, storage;
in vec2 onPage;

void main() {
  float shrunk = max(length(dFdx(onPage)), length(dFdy(onPage)));
  float level = max(0.0, min(floor(log2(shrunk) + 0.01), floor(log2(min(area.z, area.w))) - 1.0));
  float texelSize = exp2(level);
  // No texel outside the frame is read.
  vec2 first = (ceil(area.xy / texelSize) + 0.5) * texelSize;
  vec2 last = (floor((area.xy + area.zw) / texelSize) - 0.5) * texelSize;
  vec2 at = clamp(storage.z > 0.0 && level == 0.0 ? floor(onPage) + 0.5 : onPage, first, last);
  pixel = textureLod(pages, vec3((storage.w > 0.0 ? at.yx : at) / pageSize, storage.x), level) * shade;
}
`,
};
