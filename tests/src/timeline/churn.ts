import * as T from "tickloom";
import * as z from "zod/mini";
import { hostWith } from "../../support/play.ts";

// A game that uses every kind of state at random, to be rewound, saved and replayed.

const Mood = T.defineEnum(["calm", "cross"]);
export const Thing = T.defineComponent("Thing", {
  x: T.f32(),
  label: T.text("new"),
  mood: T.oneOf(Mood),
  friend: T.entity(),
  trail: T.array(T.i16(), 3),
});
export const IsMarked = T.defineComponent("IsMarked");
const Rider = T.defineComponent("Rider", { on: T.entity({ despawnWith: true }) });
export const Tally = T.defineResource("Tally", {
  hooks: T.u32(),
  alarms: T.u32(),
  last: T.entity(),
});
export const Alarm = T.defineEvent("Alarm", { who: T.entity() });
export const Loads = T.defineKey("loads", z.number(), { persistent: true });

const count = (weight: number) => (engine: T.Engine, id: number) => {
  engine.world.resource(Tally).hooks += weight * id;
};
const Pet = T.defineBehaviour("Pet", {
  fields: { age: T.u16() },
  onInit: count(1),
  onStart: count(3),
  onEnabled: count(5),
  onDisabled: count(7),
  onDeinit: count(11),
  onUpdate(engine, id, self) {
    if (++self.age > 40) engine.destroy(id);
  },
});

export const Nudge = T.defineCommand({
  name: "Nudge",
  fields: { by: T.f32(1) },
  run(world, { by }) {
    for (const id of world.query(Thing)) world.columns(Thing).x[id] += by;
  },
});

const DEEDS: ((world: T.World, id: number, other: number) => unknown)[] = [
  (world) => world.trySpawn("mote"),
  (world, id) => world.spawn(Thing({ friend: id }), Rider({ on: id })),
  (world) => world.create(Thing, Pet),
  (world, id) => world.despawn(id),
  (world, id) => world.destroy(id),
  (world, id) => world.disable(id),
  (world, id) => world.enable(id),
  (world, id) => world.add(id, world.random.pick([IsMarked, Pet])),
  (world, id) => world.remove(id, world.random.pick([IsMarked, Pet])),
  (world, id, friend) => world.set(id, Thing, { friend, mood: "cross", trail: [id, world.tick] }),
  (world, id) => world.after(world.random.integer(1, 30), Alarm, { who: id }),
];

const churn = T.defineSystem({
  name: "churn",
  run(world) {
    const { random, input } = world;
    for (let deeds = input.held("hurry") ? 6 : 3; deeds > 0; deeds--) {
      const things = world.find(Thing);
      if (things.length < 4) world.spawn(Thing, Pet);
      else random.pick(DEEDS)(world, random.pick(things), random.pick(things));
    }
    for (const id of world.query(Thing, IsMarked))
      world.set(id, Thing, { label: `${id}@${world.tick}` });
    if (input.pressed("leave")) world.loadScene(`./${random.pick(["day", "night"])}.json`);
    if (input.pressed("wait")) world.waitForInput();
    if (input.pressed("quit")) world.stop("left");
    if (input.pressed("crash")) throw new Error("crashed");
  },
});

const countLoad = T.defineSystem({
  name: "countLoad",
  run: ({ storage }) => storage.set(Loads, (storage.getOption(Loads) ?? 0) + 1),
});

export const churnPlugin = T.definePlugin({
  name: "churn",
  components: [Thing, IsMarked, Rider, Pet],
  resources: [Tally],
  events: [Alarm],
  commands: [Nudge],
  setup: [countLoad],
  update: [churn],
  watchers: [
    T.watch(Alarm, (world, { who }) => {
      world.resource(Tally).alarms += 1 + who;
      world.resource(Tally).last = who;
    }),
  ],
});

const sceneWith = (things: number, motes: number) => ({
  plugins: ["churn"],
  input: { hurry: ["KeyH"], leave: ["KeyL"], wait: ["KeyW"], quit: ["KeyQ"], crash: ["KeyC"] },
  prefabs: { mote: { components: { Thing: { x: { between: [0, 9] } } } } },
  entities: [
    { count: things, components: { Thing: {}, Pet: {} } },
    { prefab: "mote", count: motes, pool: 50 },
  ],
});

export const churnHost = {
  ...hostWith({ "day.json": sceneWith(10, 20), "night.json": sceneWith(40, 0) }),
  plugins: { churn: churnPlugin },
};

export const openChurn = (options: T.EngineOptions = {}) =>
  T.createEngine("day.json", { host: churnHost, ...options });

/** Plays with seeded input. Gives the hash after each tick, by tick. */
export async function playChurn(engine: T.Engine, ticks: number, seed = 1) {
  const player = new T.Random(seed);
  const hashes = new Map([[engine.tick, T.hashWorld(engine.world)]]);
  for (const end = engine.tick + ticks; engine.tick < end; ) {
    if (player.chance(0.1)) engine.controls.set("KeyH", player.integer(0, 1));
    if (player.chance(0.01)) engine.controls.tap("KeyL");
    if (player.chance(0.02)) engine.controls.tap("KeyW");
    if (player.chance(0.05)) engine.send(Nudge, { by: player.float() });
    await engine.advance(1);
    hashes.set(engine.tick, T.hashWorld(engine.world));
  }
  return hashes;
}
