import {
  defineCommand,
  defineComponent,
  defineEvent,
  defineKey,
  definePlugin,
  defineResource,
  defineStatePart,
  defineSystem,
  f32,
  readScene,
  text,
  u8,
  u32,
  z,
} from "tickloom";
import { Position } from "tickloom/components/motion";
import { hostWith } from "../../support/play.ts";

export const Runner = defineComponent("Runner", { seat: u8() });
export const Tally = defineResource("Tally", {
  jumps: u32(),
  luck: u32(),
  said: text(),
  turns: u8(),
});
export const Jumped = defineEvent("Jumped", { seat: u8(), x: f32() });
export const Seated = defineEvent("Seated", { seat: u8(), present: u8() });
export const BestJumps = defineKey("best", z.number(), { persistent: true, merge: Math.max });
export const LastJumper = defineKey("last", z.number(), { persistent: true });

/** State outside the columns. */
const Footprints = defineStatePart({
  name: "footprints",
  create: () => ({ seats: [] }),
  save: ({ seats }) => seats,
  restore(state, seats) {
    state.seats = seats;
  },
});

export const Say = defineCommand({
  name: "Say",
  fields: { words: text() },
  run(world, { words }, player) {
    world.resource(Tally).said = `${player}: ${words}`;
    if (words === "quit") world.stop({ by: player });
    if (words === "crash") throw new Error("Asked for it.");
    if (words === "turns") world.resource(Tally).turns = 1;
    if (words === "run") world.resource(Tally).turns = 0;
    if (words.endsWith(".json")) world.loadScene(words);
    if (words === "built") world.loadScene({ ...sceneData(world.scene.players), name: "built" });
  },
});

const run = defineSystem({
  name: "run",
  run(world) {
    const tally = world.resource(Tally);
    for (const id of world.query(Runner)) {
      const { seat } = world.get(id, Runner);
      const input = world.input.players[seat - 1];
      const place = world.get(id, Position);
      place.x += 2 * input.axis("move");
      if (input.joined || input.left) world.emit(Seated, { seat, present: Number(input.joined) });
      if (!input.pressed("jump")) continue;
      tally.jumps++;
      tally.luck = (tally.luck + world.random.integer(0, 1000) * seat + world.tick) % 1_000_003;
      world.part(Footprints).seats = [...world.part(Footprints).seats.slice(-5), seat];
      world.storage.set(BestJumps, Math.max(world.storage.getOption(BestJumps) ?? 0, tally.jumps));
      world.storage.set(LastJumper, seat);
      world.emit(Jumped, { seat, x: place.x });
    }
    if (tally.turns) world.waitForInput();
  },
});

export const tag = definePlugin({
  name: "tag",
  components: [Runner],
  resources: [Tally],
  events: [Jumped, Seated],
  commands: [Say],
  stateParts: [Footprints],
  update: [run],
});

export function sceneData(players = 2, plugins = ["tag"]) {
  const runner = (_, index) => ({ components: { Position: {}, Runner: { seat: index + 1 } } });
  return {
    players,
    plugins,
    input: {
      jump: ["Space"],
      move: { negative: ["KeyA"], positive: ["KeyD"], analog: ["GamepadLeftX"] },
    },
    entities: Array.from({ length: players }, runner),
  };
}

/** The files of a small game: `main.scene.json` and `next.scene.json`. */
export function gameHost(players = 2, extra = []) {
  const plugins = Object.fromEntries([tag, ...extra].map((plugin) => [plugin.name, plugin]));
  const data = sceneData(players, Object.keys(plugins));
  const host = hostWith({ "main.scene.json": data, "next.scene.json": { ...data, name: "next" } });
  return { ...host, plugins: { ...host.plugins, ...plugins } };
}

/** Each call reads the game anew, as each machine does. */
export function readGame(players = 2, extra = []) {
  return readScene("main.scene.json", gameHost(players, extra));
}
