import { packColour } from "tickloom";
import { RunningTransition, TransitionEffect } from "tickloom/components/transitions";
import { createCurtain, disposeCurtain } from "../../curtain.ts";
import type { Feature, FeatureContext } from "../../feature.ts";
import { channelsOf } from "../../frame.ts";

export { transitions as plugin } from "tickloom/systems/transitions";

/** Ticks. */
const SHUT_EARLY = 2;

const COVER = /* glsl */ `
uniform vec2 canvasSize, bars;
uniform int effect;
// From 0 for none of the screen to 1 for all.
uniform float covered;
uniform vec4 colour;
// Toward the side that a wipe leaves uncovered.
uniform vec2 heading;

void main() {
  vec2 at = gl_FragCoord.xy - canvasSize / 2.0;
  // With a pixel to spare, in which the edge fades.
  vec2 reach = canvasSize / 2.0 - bars + 1.0;
  float opacity = covered;
  if (effect == ${TransitionEffect.wipe}) {
    opacity = dot(reach, abs(heading)) * (2.0 * covered - 1.0) - dot(at, heading) + 0.5;
  } else if (effect == ${TransitionEffect.iris}) {
    opacity = length(at) - mix(length(reach), -1.0, covered) + 0.5;
  }
  pixel = vec4(colour.rgb, 1.0) * colour.a * clamp(opacity, 0.0, 1.0);
}
`;

export function create({ world, viewUniforms }: FeatureContext): Feature {
  const uniforms = {
    effect: { value: 0 },
    covered: { value: 0 },
    colour: { value: [0, 0, 0, 1] },
    heading: { value: [1, 0] },
  };
  const object = createCurtain(COVER, { ...viewUniforms, ...uniforms });
  return {
    objects({ reducedMotion }, alpha) {
      const running = world.storage.getOption(RunningTransition);
      if (!running) return [];
      const { effect, colour, angle, ticks, midpoint, to } = running;
      const past = world.tick - midpoint - 1 + alpha;
      const isLeaving = to !== undefined;
      // It is shut early, since the last frame drawn stays up while the next scene is fetched.
      const share = isLeaving ? (ticks + past) / Math.max(ticks - SHUT_EARLY, 1) : 1 - past / ticks;
      const covered = Math.min(share, 1);
      if (covered <= 0) return [];
      const way = isLeaving ? 1 : -1;
      uniforms.effect.value = TransitionEffect[reducedMotion ? "fade" : effect];
      uniforms.covered.value = covered * covered * (3 - 2 * covered);
      uniforms.colour.value = channelsOf(packColour(colour));
      uniforms.heading.value = [way * Math.cos(angle), way * Math.sin(angle)];
      return [{ object, layer: Infinity, onScreen: true }];
    },
    dispose: () => disposeCurtain(object),
  };
}
