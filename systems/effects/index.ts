import { definePlugin } from "tickloom";
import { Effects } from "tickloom/components/effects";
import { effectsCanBeCued, watchEffectCues } from "./cues.ts";
import { Ghosts, Retouches } from "./logs.ts";

export { fadeIn, fadeOut, flash, flashScreen, floatText, playEffect, pop } from "./calls.ts";
export type {
  EffectTiming,
  FadeOptions,
  FlashOptions,
  FloatTextOptions,
  PopOptions,
} from "./options.ts";

/** Notes when flashes, fades, pops and floating text are set off. The renderer does the rest. */
export const effects = definePlugin({
  name: "effects",
  tables: [Effects],
  stateParts: [Retouches, Ghosts],
  sceneWatchers: watchEffectCues,
  checks: [effectsCanBeCued],
});
