import { defineComponent, defineEnum, defineSystem, entity, oneOf } from "tickloom";
import { Human } from "tickloom/components/football";
import { Circle } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { COLOURS, LAYERS, PLAYER_RADIUS } from "./style.ts";

const RADIUS = PLAYER_RADIUS + 6;

/** A ring under the player whom a person steers, or under the one who would get his pass. */
export const Marker = defineComponent("Marker", {
  match: entity({ despawnWith: true }),
  shows: oneOf(defineEnum(["player", "passTarget"])),
});

export const addMarkers = defineSystem({
  name: "addMarkers",
  run(world) {
    const ring = { radius: 0, layer: LAYERS.markers };
    const bold = Circle({
      ...ring,
      colour: `${COLOURS.marker}55`,
      outline: 2.2,
      outlineColour: COLOURS.marker,
    });
    const faint = Circle({ ...ring, colour: "#0000", outline: 1, outlineColour: COLOURS.chalk });
    for (const match of world.query(Human)) {
      world.spawn(Marker({ match, shows: "player" }), Position, bold);
      world.spawn(Marker({ match, shows: "passTarget" }), Position, faint);
    }
  },
});

export const moveMarkers = defineSystem({
  name: "moveMarkers",
  when: (world) => world.query(Marker).length > 0,
  run(world) {
    for (const id of world.query(Marker)) {
      const { match, shows } = world.get(id, Marker);
      const player = world.get(match, Human)[shows];
      world.get(id, Circle).radius = player ? RADIUS : 0;
      if (player) world.set(id, Position, world.read(player, Position));
    }
  },
});
