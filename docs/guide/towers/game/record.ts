import { defineKey, definePlugin, watch, z } from "tickloom";
import { Player } from "./enemies.ts";
import { Killed, towers } from "./towers.ts";

export const MostKills = defineKey("mostKills", z.number(), { persistent: true, merge: Math.max });

const keepRecord = watch(Killed, (world) => {
  const { kills } = world.resource(Player);
  if (kills > (world.storage.getOption(MostKills) ?? 0)) world.storage.set(MostKills, kills);
});

export const record = definePlugin({ name: "record", requires: [towers], watchers: [keepRecord] });
