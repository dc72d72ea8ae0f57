import { defineSystem } from "tickloom";
import { Match, Pitch } from "tickloom/components/football";
import { Camera } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { COLOURS, MARGIN } from "./style.ts";

/** The shape that a grid of pitches aims for: a wide screen's, less the bands above and below. */
const GRID_ASPECT = 2.3;
/** How much taller than a grid the view is, for those bands. */
const GRID_HEADROOM = 1.33;

/** Lays the matches out in a grid around the origin, and fits the camera to it. */
export const arrangePitches = defineSystem({
  name: "arrangePitches",
  when: (world) => world.query(Match).length > 0,
  run(world) {
    const matches = world.query(Match);
    const pitch = world.columns(Pitch);
    const largest = (sizes: Float32Array) =>
      matches.reduce((most, id) => Math.max(most, sizes[id]), 0);
    const cellWidth = largest(pitch.length) + 2 * MARGIN.x;
    const cellHeight = largest(pitch.width) + 2 * MARGIN.y;
    const wanted = Math.sqrt((matches.length * GRID_ASPECT * cellHeight) / cellWidth);
    const columns = Math.min(matches.length, Math.ceil(wanted));
    const rows = Math.ceil(matches.length / columns);
    matches.forEach((match, index) => {
      const x = ((index % columns) - (columns - 1) / 2) * cellWidth;
      const y = ((rows - 1) / 2 - Math.floor(index / columns)) * cellHeight;
      world.add(match, Position, { x, y });
    });
    const camera = world.resource(Camera);
    camera.width = (columns > 1 ? columns + 1 : 1) * cellWidth;
    camera.height = rows * cellHeight * (rows > 1 ? GRID_HEADROOM : 1);
    camera.background = COLOURS.night;
  },
});
