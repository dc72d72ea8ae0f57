import { defineComponent, defineEvent, definePlugin, defineSystem, entity, u16 } from "tickloom";

export const Health = defineComponent("Health", { points: u16(100), lastHitBy: entity() });
export const Died = defineEvent("Died", { who: entity() });

const removeDead = defineSystem({
  name: "removeDead",
  run(world) {
    const { points } = world.columns(Health); // a Uint16Array indexed by entity id
    for (const id of world.query(Health)) {
      if (points[id] === 0) {
        world.emit(Died, { who: id });
        world.despawn(id);
      }
    }
  },
});

export const combat = definePlugin({
  name: "combat",
  components: [Health],
  events: [Died],
  update: [removeDead], // order is this list
});
