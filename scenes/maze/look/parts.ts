import { colour, defineComponent, defineEvent, defineResource, f32, row, u8 } from "tickloom";
import { Clips } from "tickloom/components/graphics";

/** A level's colours. */
export const Season = defineResource("Season", {
  sky: colour("#070d12"),
  path: colour("#0e1a20"),
  hedge: colour("#1f5a48"),
  blossom: colour("#ffc9e0"),
});

/** A wall that is drawn joined to its neighbours. */
export const IsHedge = defineComponent("IsHedge");
/** The light around the hero. */
export const IsGlow = defineComponent("IsGlow");
/** How a ghost looks when it is neither afraid nor eaten. */
export const Wings = defineComponent("Wings", { clip: row(Clips), colour: colour() });

/** Drifts by `x` and `y`, slowing and shrinking, and is gone after `seconds`. */
export const Fleeting = defineComponent("Fleeting", {
  seconds: f32(0.5, { min: 0.01 }),
  age: f32(),
  x: f32(),
  y: f32(),
});

/** A spark's note. A row of sparks plays a tune. */
export const Chimed = defineEvent("Chimed", { semitones: u8() });
