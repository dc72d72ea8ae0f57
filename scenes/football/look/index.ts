import { definePlugin } from "tickloom";
import { Camera, Circle, Line, Rectangle, Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { effects } from "tickloom/systems/effects";
import { football } from "tickloom/systems/football";
import { particles } from "tickloom/systems/particles";
import { cameraShake } from "tickloom/systems/shake";
import { trails } from "tickloom/systems/trails";
import { arrangePitches } from "./arrange-pitches.ts";
import { cheers, hangScoreboards, Scoreboard, ScoreChanged } from "./cheer.ts";
import { dress } from "./dress.ts";
import { addMarkers, Marker, moveMarkers } from "./markers.ts";
import { migrations } from "./migrations.ts";
import { paintPitches } from "./paint-pitches.ts";
import { placeOnPitches } from "./place-on-pitches.ts";
import { trailBall } from "./trail-ball.ts";

/** Draws matches with plain graphics entities. The football neither knows of it nor depends on it. */
export const footballLook = definePlugin({
  name: "footballLook",
  requires: [football, particles, trails, effects, cameraShake],
  components: [Position, Circle, Line, Rectangle, Text, Scoreboard, Marker],
  resources: [Camera],
  events: [ScoreChanged],
  setup: [arrangePitches, paintPitches, hangScoreboards, dress, addMarkers, placeOnPitches],
  late: [placeOnPitches, moveMarkers, trailBall],
  watchers: cheers,
  migrations,
});
