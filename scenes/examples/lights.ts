import { defineComponent, definePlugin, defineSystem } from "tickloom";
import { Position } from "tickloom/components/motion";

const FollowsPointer = defineComponent("FollowsPointer");

/** The share of the way that is left which it goes in a tick. */
const EAGERNESS = 0.2;

const followPointer = defineSystem({
  name: "followPointer",
  run(world) {
    if (!world.input.held("point")) return;
    const { pointer } = world.input;
    for (const id of world.query(FollowsPointer, Position)) {
      const place = world.get(id, Position);
      place.x += (pointer.x - place.x) * EAGERNESS;
      place.y += (pointer.y - place.y) * EAGERNESS;
    }
  },
});

export const carrying = definePlugin({
  name: "carrying",
  components: [FollowsPointer],
  update: [followPointer],
});
