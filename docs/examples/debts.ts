import { defineComponent, definePlugin, defineRelation, defineSystem, u16 } from "tickloom";

export const Purse = defineComponent("Purse", { coins: u16() });
export const Owes = defineRelation("Owes", { fields: { coins: u16(1) } });

/** Everyone pays each creditor a coin a tick, for as long as the purse lasts. */
const repay = defineSystem({
  name: "repay",
  run(world) {
    const debts = world.pairs(Owes);
    for (const debtor of debts.sources()) {
      const purse = world.get(debtor, Purse);
      for (const creditor of debts.targetsOf(debtor)) {
        if (purse.coins === 0) break;
        purse.coins--;
        world.get(creditor, Purse).coins++;
        const left = debts.read(debtor, creditor).coins - 1;
        if (left > 0) debts.set(debtor, creditor, { coins: left });
        else debts.remove(debtor, creditor);
      }
    }
  },
});

export const village = definePlugin({
  name: "village",
  components: [Purse],
  relations: [Owes],
  update: [repay],
});
