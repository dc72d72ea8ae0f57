import { definePlugin } from "tickloom";
import { Camera, Circle, Line, Rectangle, Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { football } from "tickloom/systems/football";
import { arrangePitches } from "./arrange-pitches.ts";
import { CheerEnded, cheers, hangScoreboards, Scoreboard } from "./cheer.ts";
import { dress } from "./dress.ts";
import { addMarkers, Marker, moveMarkers } from "./markers.ts";
import { paintPitches } from "./paint-pitches.ts";
import { placeOnPitches } from "./place-on-pitches.ts";

/** Draws matches with plain graphics entities. The football neither knows of it nor depends on it. */
export const footballLook = definePlugin({
  name: "footballLook",
  requires: [football],
  components: [Position, Circle, Line, Rectangle, Text, Scoreboard, Marker],
  resources: [Camera],
  events: [CheerEnded],
  setup: [arrangePitches, paintPitches, hangScoreboards, dress, addMarkers, placeOnPitches],
  late: [placeOnPitches, moveMarkers],
  watchers: cheers,
});
