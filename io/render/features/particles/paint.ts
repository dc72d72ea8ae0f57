import { packColour } from "tickloom";
import type { ParticleEffect } from "tickloom/components/particles";
import { MOST_STOPS } from "../../../../components/particles/written.ts";
import type { Uniforms } from "../../painters/painter.ts";
import { shareOf } from "./sources.ts";

export type Paint = Pick<ParticleEffect, "colour" | "opacity" | "blend" | "layer">;

/** Size, colour and opacity at a share of a life, from 0 to 1. */
export const PAINT_GLSL = /* glsl */ `
uniform float sizes[${MOST_STOPS}], opacities[${MOST_STOPS}];
uniform vec4 colours[${MOST_STOPS}];
uniform int lastSize, lastOpacity, lastColour;

#define CURVE(stops, last, share) mix(stops[int(share * float(last))], stops[min(int(share * float(last)) + 1, last)], fract(share * float(last)))

float sizeAt(float share) { return CURVE(sizes, lastSize, share); }

// Premultiplied.
vec4 shadeAt(float share, vec4 tint) {
  vec4 colour = CURVE(colours, lastColour, share) * tint;
  return vec4(colour.rgb, 1.0) * colour.a * CURVE(opacities, lastOpacity, share);
}
`;

export function paintUniforms(
  { colour, opacity }: Paint,
  size: number | readonly number[],
): Uniforms {
  const [sizes, opacities, colours] = [[size].flat(), [opacity].flat(), [colour].flat()];
  return {
    sizes: { value: padded(sizes, 1) },
    opacities: { value: padded(opacities, 1) },
    colours: { value: colourStops(colours) },
    lastSize: { value: sizes.length - 1 },
    lastOpacity: { value: opacities.length - 1 },
    lastColour: { value: colours.length - 1 },
  };
}

/** For a uniform array of vec4s. */
export function colourStops(colours: readonly string[]): Float32Array {
  const partsOf = (colour: string) =>
    [24, 16, 8, 0].map((shift) => shareOf(packColour(colour), shift));
  return padded(colours.flatMap(partsOf), 4);
}

function padded(numbers: readonly number[], perStop: number): Float32Array {
  const stops = new Float32Array(MOST_STOPS * perStop);
  stops.set(numbers);
  return stops;
}
