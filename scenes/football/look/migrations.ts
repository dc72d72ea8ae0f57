import type { Migration } from "tickloom";
import look from "./effects.json" with { type: "json" };

/** The only lines on this layer were balls' trails. */
const BALL_LAYER = 7;

export const migrations: Migration[] = [
  {
    // A ball's trail was a Line, and a cheer repainted the boards until its timer ended.
    version: 2,
    migrate(save) {
      save.deriveField("Line", "width", ({ width, layer }: { width: number; layer: number }) =>
        layer === BALL_LAYER ? 0 : width,
      );
      save.rename("CheerEnded", "ScoreChanged");
      save.addRows("trails", look.trails);
      save.addRows("particles", look.particles);
    },
  },
  {
    // The only Human was on the match itself.
    version: 3,
    migrate: (save) => save.renameField("Marker", "match", "human"),
  },
];
