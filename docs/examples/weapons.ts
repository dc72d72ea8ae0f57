import { defineComponent, definePlugin, defineTable, row, z } from "tickloom";

export const Weapons = defineTable("weapons", z.object({ damage: z.int(), range: z.number() }));
export const Armed = defineComponent("Armed", { weapon: row(Weapons) });

export default definePlugin({ name: "weapons", tables: [Weapons], components: [Armed] });
