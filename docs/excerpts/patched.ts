import {
  defineComponent,
  defineEnum,
  definePlugin,
  type Engine,
  f32,
  loadGame,
  oneOf,
  u32,
} from "tickloom";

const Calling = defineEnum(["knight", "mage"]);

// At release this was { gold: u32(), health: u8(100), calling: oneOf(knight, wizard) }.
export const Hero = defineComponent("Hero", {
  coins: u32(),
  /** From 0 to 1. */
  health: f32(1),
  calling: oneOf(Calling),
});

export const quest = definePlugin({
  name: "quest",
  components: [Hero],
  migrations: [
    {
      version: 2,
      migrate(save) {
        save.renameField("Hero", "gold", "coins");
        save.renameValue("Hero", "calling", "wizard", "mage");
      },
    },
    {
      version: 3,
      migrate(save) {
        save.convertField("Hero", "health", (percent: number) => percent / 100);
      },
    },
  ],
});

export async function continueGame(engine: Engine, bytes: Uint8Array): Promise<void> {
  const { unplaced } = await loadGame(engine, bytes, { latestScene: true });
  for (const line of unplaced) console.warn(`Left out of the save: ${line}`);
}
