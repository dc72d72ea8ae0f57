import {
  AddEquation,
  CustomBlending,
  DstColorFactor,
  type MaterialParameters,
  OneFactor,
  OneMinusSrcAlphaFactor,
  OneMinusSrcColorFactor,
  ReverseSubtractEquation,
} from "three";
import type { BlendMode } from "tickloom/components/graphics";

export type BlendName = keyof typeof BlendMode;

const FACTORS: Partial<Record<BlendName, MaterialParameters>> = {
  normal: { blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor },
  add: { blendSrc: OneFactor, blendDst: OneFactor },
  multiply: { blendSrc: DstColorFactor, blendDst: OneMinusSrcAlphaFactor },
  screen: { blendSrc: OneFactor, blendDst: OneMinusSrcColorFactor },
  subtract: { blendSrc: OneFactor, blendDst: OneFactor, blendEquation: ReverseSubtractEquation },
};

/** A material's settings for a shader that writes premultiplied colours. A mode that is left to the shader blends normally. */
export function blendingOf(mode: BlendName): MaterialParameters {
  return {
    blending: CustomBlending,
    blendEquation: AddEquation,
    blendEquationAlpha: AddEquation,
    blendSrcAlpha: OneFactor,
    blendDstAlpha: OneMinusSrcAlphaFactor,
    ...(FACTORS[mode] ?? FACTORS.normal),
  };
}
