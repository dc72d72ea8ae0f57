import { type ComponentValues, defineSystem, type World } from "tickloom";
import { Match, Pitch } from "tickloom/components/football";
import { Circle, Line, Rectangle } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { COLOURS, LAYERS } from "./style.ts";

const CHALK = 1.6;
const BOARDS = 11;
const GOAL_DEPTH = 18;
/** Mown bands, of which every other is lighter. */
const BANDS = 10;
/** The centre circle's radius as a share of the pitch's width, and the goal area's size of the box's. */
const CIRCLE = 0.135;
const GOAL_AREA = { length: 0.36, width: 0.55 };
const PENALTY_SPOT = 0.68;

const CHALKED = {
  colour: "#0000",
  outline: CHALK,
  outlineColour: COLOURS.chalk,
  layer: LAYERS.chalk,
};
const SPOT = Circle({ radius: CHALK * 1.3, colour: COLOURS.chalk, layer: LAYERS.chalk });

export const paintPitches = defineSystem({
  name: "paintPitches",
  run(world) {
    for (const match of world.query(Match)) paintPitch(world, match);
  },
});

function paintPitch(world: World, match: number): void {
  const { length, width, goalWidth, boxLength, boxWidth } = world.read(match, Pitch);
  const centre = world.read(match, Position);
  const paint = (x: number, y: number, ...shapes: ComponentValues[]) =>
    world.spawn(Position({ x: centre.x + x, y: centre.y + y }), ...shapes);

  world.add(match, Rectangle, {
    width: length + 2 * (GOAL_DEPTH + BOARDS),
    height: width + 2 * BOARDS,
    cornerRadius: BOARDS,
    colour: COLOURS.boards,
    layer: LAYERS.boards,
  });
  paint(
    0,
    0,
    Rectangle({
      ...CHALKED,
      width: length,
      height: width,
      colour: COLOURS.grass,
      layer: LAYERS.grass,
    }),
  );
  for (const end of [-1, 1]) {
    // The arc at a penalty area is a ring, with grass laid over the part that is inside the area.
    const ring = Circle({
      ...CHALKED,
      radius: Math.min(width * CIRCLE, boxLength * PENALTY_SPOT, boxWidth / 2),
      layer: LAYERS.grass,
    });
    const turf = { colour: COLOURS.grass, layer: LAYERS.stripes, pivotX: end > 0 ? 1 : 0 };
    paint(end * (length / 2 - boxLength * PENALTY_SPOT), 0, ring);
    paint(
      end * (length / 2 - CHALK),
      0,
      Rectangle({ ...turf, width: Math.max(0, boxLength - CHALK), height: boxWidth }),
    );
  }
  const band = length / BANDS;
  for (let index = 0; index < BANDS; index += 2) {
    const stripe = { width: band, height: width, colour: COLOURS.stripe, layer: LAYERS.stripes };
    paint((index + 0.5) * band - length / 2, 0, Rectangle(stripe));
  }
  paint(
    0,
    -width / 2,
    Line({ toY: width, width: CHALK, colour: COLOURS.chalk, layer: LAYERS.chalk }),
  );
  paint(0, 0, Circle({ ...CHALKED, radius: width * CIRCLE }));
  paint(0, 0, SPOT);

  for (const end of [-1, 1]) {
    const line = (end * length) / 2;
    const inward = { ...CHALKED, pivotX: end > 0 ? 1 : 0 };
    const outward = {
      ...CHALKED,
      pivotX: end > 0 ? 0 : 1,
      colour: COLOURS.net,
      outlineColour: COLOURS.white,
    };
    paint(line, 0, Rectangle({ ...inward, width: boxLength, height: boxWidth }));
    paint(
      line,
      0,
      Rectangle({
        ...inward,
        width: boxLength * GOAL_AREA.length,
        height: boxWidth * GOAL_AREA.width,
      }),
    );
    paint(
      line - end * CHALK,
      0,
      Rectangle({ ...outward, width: GOAL_DEPTH, height: goalWidth + 2 * CHALK }),
    );
    paint(line - end * boxLength * PENALTY_SPOT, 0, SPOT);
  }
}
