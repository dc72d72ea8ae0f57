import { defineComponent, defineList, definePlugin, defineSystem, entity, u16 } from "tickloom";

export const IsTrained = defineComponent("IsTrained");

/** Units that wait for the one trainer, first come first served. */
export const Orders = defineList("Orders", { unit: entity(), ticksLeft: u16(60) });

const train = defineSystem({
  name: "train",
  run(world) {
    const orders = world.list(Orders);
    if (orders.length === 0) return;
    const unit = orders.columns.unit.get(0);
    if (unit !== 0 && --orders.columns.ticksLeft[0] > 0) return;
    if (unit !== 0) world.add(unit, IsTrained);
    orders.remove(0);
  },
});

export const training = definePlugin({
  name: "training",
  components: [IsTrained],
  lists: [Orders],
  update: [train],
});
