import type { Shaders } from "../../painters/painter.ts";

/** A quad for each tick of the way, from the tail, and then one for the round head. */
export const RIBBON: Shaders = {
  vertex: /* glsl */ `
// In ticks.
uniform float life;
uniform float glow;
out vec4 shade;
// In pixels: from the middle line, beyond the head, and half of the width.
out vec3 reach;

vec2 headingOf(vec2 moved) { return moved == vec2(0.0) ? moved : normalize(moved); }

// A mitre that two pieces share. At a sharp turn it would be a spike, so each ends square.
vec2 jointOf(vec2 own, vec2 next) {
  float agreement = dot(own, next);
  return agreement > 0.01 ? (own + next) / (1.0 + agreement) : own;
}

void main() {
  hide();
  int piece = gl_VertexID / 6;
  readSource(piece / slots);
  bool isHead = piece % slots == slots - 1;
  int back = isHead ? 0 : slots - 2 - piece % slots;
  vec2 ends = vec2(max(lag, 0.0), lag + life);
  vec4 newer = pointAt(back);
  vec4 older = pointAt(back + 1);
  vec2 moved = stepBetween(older, newer);
  if (moved == vec2(0.0) || float(back) >= ends.y) return;

  vec2 corner = cornerOfQuad();
  float at = isHead ? ends.x : clamp(float(back) + corner.x, ends.x, ends.y);
  float along = at - float(back);
  float share = clamp((at - lag) / life, 0.0, 1.0);
  vec2 heading = normalize(moved);
  vec2 ahead = jointOf(heading, headingOf(stepBetween(newer, pointAt(back - 1))));
  vec2 behind = jointOf(heading, headingOf(stepBetween(pointAt(back + 2), older)));
  vec2 forward = onCanvas(mix(ahead, behind, along)) / unit;

  // Thinner than a pixel, it grows fainter instead.
  float width = sizeAt(share) * sourceScale * unit;
  float radius = max(width, 1.0) / 2.0;
  shade = shadeAt(share, sourceTint) * min(mix(newer.w, older.w, along), 1.0) * min(width, 1.0);
  reach = vec3(vec2(corner.y * 2.0 - 1.0, isHead ? corner.x : 0.0) * (radius * (1.0 + 2.0 * glow) + 0.5), radius);
  emit(toPixels(newer.xy, -moved * along) + turnedBy(forward, reach.yx));
}
`,
  fragment: /* glsl */ `
uniform float softness, glow;
in vec4 shade;
in vec3 reach;

void main() {
  float inside = reach.z - length(reach.xy) + 0.5;
  float cover = clamp(inside / max(1.0, softness * (reach.z + 0.5)), 0.0, 1.0);
  float halo = glow > 0.0 ? max(1.0 - length(reach.xy) / (reach.z * (1.0 + 2.0 * glow)), 0.0) : 0.0;
  pixel = shade * max(mix(cover, cover * cover, softness), 0.45 * halo * halo);
}
`,
};
