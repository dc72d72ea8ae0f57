import {
  createEngine,
  defineCommand,
  defineComponent,
  defineEvent,
  defineKey,
  definePlugin,
  defineResource,
  type Engine,
  type SceneHost,
  type Storage,
  Timeline,
  u8,
  u16,
  watch,
  z,
} from "tickloom";
import { Position } from "tickloom/components/motion";
import { headlessIo } from "tickloom/io/headless";
import { combat, Died } from "../examples/combat.ts";

export async function open(nodeHost: SceneHost): Promise<Engine> {
  const engine = await createEngine("game.scene.json", { host: nodeHost, io: headlessIo() });
  return engine;
}

export const Alarm = defineEvent("Alarm", {});
export const IsGuard = defineComponent("IsGuard");
export const IsAlert = defineComponent("IsAlert");
export const Pot = defineResource("Pot", { coins: u16() });

export const Bet = defineCommand({
  name: "Bet",
  fields: { coins: u8(1) },
  refuse: (_world, { coins }) => (coins > 10 ? "the limit is 10" : undefined),
  run(world, { coins }) {
    world.resource(Pot).coins += coins;
  },
});

export const casino = definePlugin({
  name: "casino",
  requires: [combat],
  components: [IsGuard, IsAlert, Position],
  resources: [Pot],
  events: [Alarm],
  commands: [Bet],
  watchers: [
    watch(Died, (world, { who }) => world.spawn("loot", Position(world.read(who, Position)))),
    watch(Alarm, IsGuard, (world, _alarm, id) => world.add(id, IsAlert)),
  ],
});

export function keepBest(storage: Storage, score: number): number {
  const Best = defineKey("best", z.number(), { persistent: true, merge: Math.max });
  storage.set(Best, Math.max(score, storage.getOption(Best) ?? 0));
  return storage.get(Best);
}

export function rewindAfter(ticks: number, engine: Engine): void {
  const timeline = new Timeline(engine, { budget: 64 * 1024 * 1024 });
  engine.step(ticks);
  timeline.seek(120);
  timeline.stepBack();
  engine.timeScale = -1;
}
