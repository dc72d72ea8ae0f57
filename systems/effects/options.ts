import type { Easing } from "tickloom";

/** What every effect takes. */
export interface EffectTiming {
  readonly seconds?: number;
  /** Seconds before it starts. */
  readonly delay?: number;
  readonly ease?: Easing;
}

/** The options of `flash` and `flashScreen`. */
export interface FlashOptions extends EffectTiming {
  /** Its opacity is the flash's strength. */
  readonly colour?: string;
}

/** The options of `pop`. */
export interface PopOptions extends EffectTiming {
  /** The size that it starts at. By default 1.3. */
  readonly scale?: number;
}

/** How the thing looks at the start of `fadeIn`, or at the end of `fadeOut`. */
export interface FadeOptions extends EffectTiming {
  /** By default 0. */
  readonly opacity?: number;
  /** By default 1. */
  readonly scale?: number;
  /** How far it is from its own place. */
  readonly x?: number;
  readonly y?: number;
  /** It starts with a flash of this colour. */
  readonly colour?: string;
}

/** The options of `floatText`. Those that `Text` has too mean the same. */
export interface FloatTextOptions extends EffectTiming {
  /** By default, a twenty-fourth of the height in view. */
  readonly size?: number;
  /** How far it goes. By default, up by twice its size. */
  readonly x?: number;
  readonly y?: number;
  readonly colour?: string;
  readonly font?: string;
  readonly weight?: number;
  readonly italic?: boolean;
  readonly underline?: boolean;
  readonly outline?: number;
  readonly outlineColour?: string;
  /** By default 1000. */
  readonly layer?: number;
}
