import { colour, defineComponent, defineEvent, defineResource, f32, row, u8 } from "tickloom";
import { Clips } from "tickloom/components/graphics";

/** How a level looks. */
export const Season = defineResource("Season", {
  sky: colour("#070d12"),
  path: colour("#342c26"),
  hedge: colour("#1f5a48"),
  blossom: colour("#ffc9e0"),
  /** The light where no flame's reaches. */
  moonlight: colour("#8aa2cc"),
  /** How far each moth is drawn to one side of its way, at most, in its own widths. */
  mothSpread: f32(),
});

/** A wall that is drawn joined to its neighbours. */
export const IsHedge = defineComponent("IsHedge");
/** How a ghost looks when it is neither afraid nor eaten. */
export const Wings = defineComponent("Wings", { clip: row(Clips), colour: colour() });

/** A spark's note. A row of sparks plays a tune. */
export const Chimed = defineEvent("Chimed", { semitones: u8() });
