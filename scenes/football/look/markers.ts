import { defineComponent, defineEnum, defineSystem, entity, oneOf, type World } from "tickloom";
import { Human } from "tickloom/components/football";
import { Circle, Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { COLOURS, LAYERS, PLAYER_RADIUS, SEAT_COLOURS } from "./style.ts";

const RADIUS = PLAYER_RADIUS + 6;
const TAG = { size: 15, height: RADIUS + 9 };

/** A ring under the player whom a person steers or would pass to, or the person's tag over his head. */
export const Marker = defineComponent("Marker", {
  human: entity({ despawnWith: true }),
  shows: oneOf(defineEnum(["player", "passTarget", "tag"])),
});

export const addMarkers = defineSystem({
  name: "addMarkers",
  run(world) {
    for (const human of world.query(Human)) markPerson(world, human);
  },
});

/** A person who has a seat gets its colour, and a tag with its number. */
export function markPerson(world: World, human: number): void {
  const { seat } = world.read(human, Human);
  const colour = seat > 0 ? SEAT_COLOURS[(seat - 1) % SEAT_COLOURS.length] : COLOURS.marker;
  const ring = { radius: 0, layer: LAYERS.markers };
  const bold = Circle({ ...ring, colour: `${colour}55`, outline: 2.2, outlineColour: colour });
  const outlineColour = seat > 0 ? colour : COLOURS.chalk;
  const faint = Circle({ ...ring, colour: "#0000", outline: 1, outlineColour });
  world.spawn(Marker({ human, shows: "player" }), Position, bold);
  world.spawn(Marker({ human, shows: "passTarget" }), Position, faint);
  if (seat === 0) return;
  const lettering = { size: 0, weight: 800, outline: 1.4, outlineColour: COLOURS.ink };
  const tag = Text({ ...lettering, value: `P${seat}`, colour, layer: LAYERS.tags });
  world.spawn(Marker({ human, shows: "tag" }), Position, tag);
}

export const moveMarkers = defineSystem({
  name: "moveMarkers",
  when: (world) => world.query(Marker).length > 0,
  run(world) {
    for (const id of world.query(Marker)) {
      const { human, shows } = world.get(id, Marker);
      // The marker of one who has just left goes at the end of the tick.
      if (!human) continue;
      const isTag = shows === "tag";
      const player = world.get(human, Human)[isTag ? "player" : shows];
      if (isTag) world.get(id, Text).size = player ? TAG.size : 0;
      else world.get(id, Circle).radius = player ? RADIUS : 0;
      if (!player) continue;
      const { x, y } = world.columns(Position);
      x[id] = x[player];
      y[id] = y[player] + (isTag ? TAG.height : 0);
    }
  },
});
