import { defineSystem, packColour } from "tickloom";
import { Ball, Player } from "tickloom/components/football";
import { Circle, Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { COLOURS, kitOf, LAYERS, PLAYER_RADIUS } from "./style.ts";

const BALL_RADIUS = 3.8;
/** A shirt that is brighter than this, out of 255, gets a dark number. */
const LIGHT_SHIRT = 165;

/** Gives each player his shirt and number, and each ball its shape. */
export const dress = defineSystem({
  name: "dress",
  run(world) {
    const edged = { outline: 1, outlineColour: COLOURS.ink };
    for (const id of world.query(Player)) {
      const { match, side, number, isGoalkeeper } = world.read(id, Player);
      const kit = kitOf(world, match, side);
      const shirt = isGoalkeeper ? kit.goalkeeperShirt : kit.shirt;
      const colour = brightness(shirt) > LIGHT_SHIRT ? COLOURS.ink : COLOURS.white;
      const layer = LAYERS[side];
      world.add(id, Position);
      world.add(id, Circle, { ...edged, radius: PLAYER_RADIUS + 1, colour: shirt, layer });
      world.add(id, Text, { value: String(number), size: 8.5, weight: 700, colour, layer });
    }
    for (const id of world.query(Ball)) {
      world.add(id, Position);
      world.add(id, Circle, { ...edged, radius: BALL_RADIUS, layer: LAYERS.ball });
    }
  },
});

function brightness(colour: string): number {
  const packed = packColour(colour) ?? 0;
  return 0.3 * (packed >>> 24) + 0.59 * ((packed >>> 16) & 0xff) + 0.11 * ((packed >>> 8) & 0xff);
}
