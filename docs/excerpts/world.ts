import {
  defineCache,
  defineComponent,
  definePlugin,
  defineTable,
  entity,
  u16,
  type World,
  z,
} from "tickloom";
import { Bet } from "./engine.ts";

export const Hunter = defineComponent("Hunter", { prey: entity() });
export const Wallet = defineComponent("Wallet", { coins: u16() });
export const Wares = defineTable("wares", z.object({ price: z.number() }));

export const town = definePlugin({ name: "town", components: [Hunter, Wallet], tables: [Wares] });

export function callOffHunters(world: World, prey: number): void {
  for (const hunter of world.referrers(prey, Hunter, "prey")) {
    world.set(hunter, Hunter, { prey: 0 });
  }
}

export function betAllOrOne(world: World, coins: number): void {
  const reason = world.send(Bet, { coins });
  if (reason !== undefined) world.send(Bet, { coins: 1 });
}

const WaresByPrice = defineCache("WaresByPrice", (world) => {
  const wares = world.table(Wares);
  return [...wares.names].sort((a, b) => wares.get(a).price - wares.get(b).price);
});

export function cheapestWare(world: World): string {
  return world.cache(WaresByPrice)[0];
}

const Wealth = defineCache(
  "Wealth",
  (world) => ({
    changes: world.trackValues([[Wallet, "coins"]]),
    counted: new Uint16Array(world.idLimit),
    total: 0,
  }),
  { survivesRewind: true },
);

export function totalCoins(world: World): number {
  const wealth = world.cache(Wealth);
  wealth.changes.catchUp((id, matches) => {
    const coins = matches ? world.get(id, Wallet).coins : 0;
    wealth.total += coins - wealth.counted[id];
    wealth.counted[id] = coins;
  });
  return wealth.total;
}
