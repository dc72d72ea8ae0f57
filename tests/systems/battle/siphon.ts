import { definePlugin, z } from "tickloom";
import { battle, defineEffect, heal, hurt, withEffects } from "tickloom/systems/battle";

/** `{ "kind": "siphon", "hp": 20 }` moves HP from the target to the user. */
const siphon = defineEffect({
  name: "siphon",
  fields: () => ({ hp: z.int().check(z.minimum(1)) }),
  run({ fight, user, target }, { hp }) {
    const taken = hurt(fight, target, hp, "move");
    if (taken > 0) heal(fight, user, taken, "drain");
    return taken > 0; // false makes the move fail
  },
  worth: ({ fight, target }, { hp }) => hp / fight.creatures.maxHp[target], // for the computer
});

export default withEffects(definePlugin({ name: "vampires", requires: [battle] }), [siphon]);
