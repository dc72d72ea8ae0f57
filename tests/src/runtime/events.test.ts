import * as T from "tickloom";
import { expect, test } from "vitest";
import { bare } from "../../support/bare.ts";

const Ping = T.defineEvent("Ping", { n: T.u8(1), who: T.entity() });
const Pong = T.defineEvent("Pong");
const events = [Ping, Pong];
const once = (run: (world: T.World) => unknown): T.System => ({
  name: "once",
  when: ({ tick }) => tick === 1,
  run,
});

test("watchers get events in emission order after each system, and may emit", async () => {
  const log: unknown[] = [];
  const engine = await bare({
    events,
    update: [
      once((world) => [world.emit(Ping), world.emit(Ping, { n: 2 }), log.push("emitted")]),
      once(() => log.push("next system")),
    ],
    watchers: [
      T.watch(Ping, (world, { n }) => [log.push(n), world.emit(Pong)]),
      T.watch(Pong, () => log.push("pong")),
    ],
  });
  engine.step();
  expect(log).toEqual(["emitted", 1, 2, "pong", "pong", "next system"]);
});

test("whether an entity listens is component data", async () => {
  const Ear = T.defineComponent("Ear");
  const heard: number[] = [];
  const ear = { components: { Ear: {} } };
  const engine = await bare(
    { events, components: [Ear], watchers: [T.watch(Pong, Ear, (_, __, id) => heard.push(id))] },
    { entities: [ear, {}, { ...ear, enabled: false }, ear] },
  );
  engine.edit((world) => world.emit(Pong));
  expect(heard).toEqual([1, 4]);
});

test.each([1, 2])(
  "a runaway chain (%i answers to each) fails and names its events",
  async (answers) => {
    const answer = (type: T.EventType) => (world: T.World) => {
      for (let count = 0; count < answers; count++) world.emit(type);
    };
    const watchers = [T.watch(Ping, answer(Pong)), T.watch(Pong, answer(Ping))];
    const engine = await bare({ events, watchers, update: [once((world) => world.emit(Ping))] });
    expect(() => engine.step()).toThrow("without end: Ping, Pong.");
  },
);

test("IO and views get the events of each played tick", async () => {
  const log: unknown[] = [];
  const io: T.Io = {
    onTickEnd: (_, all) => log.push(all.map(({ type, tick }) => `${type.name}@${tick}`)),
  };
  const engine = await bare(
    { events, update: [{ name: "ping", run: (world) => world.emit(Ping) }] },
    {},
    { io },
  );
  const unwatch = engine.watch(Ping, (event) => log.push(event));
  engine.step();
  unwatch();
  engine.step();
  expect(log).toEqual([[], ["Ping@1"], { n: 1, who: 0 }, ["Ping@2"]]);
});

test("timers fire at their tick in the order set, unless cancelled; the dead arrive as none", async () => {
  const log: unknown[] = [];
  const watchers = [T.watch(Ping, ({ tick }, { n, who }) => log.push([tick, n, who]))];
  const engine = await bare({ events, watchers }, { entities: [{ count: 2 }] });
  engine.edit((world) => {
    world.after(3, Ping, { n: 1, who: 1 });
    world.cancel(world.after(2, Ping, { n: 2 }));
    world.after(3, Ping, { n: 3, who: 2 });
    world.despawn(2);
    expect(() => world.after(0, Ping)).toThrow("from 1 up");
  });
  engine.edit((world) => world.spawn());
  engine.step(10);
  expect(log).toEqual([
    [3, 1, 1],
    [3, 3, 0],
  ]);
});

const Pot = T.defineResource("Pot", { coins: T.u8() });
const Bet = T.defineCommand({
  name: "Bet",
  fields: { coins: T.u8(1) },
  refuse: (_, { coins }) => (coins > 10 ? "the limit is 10" : undefined),
  run(world, { coins }) {
    world.resource(Pot).coins += coins;
  },
});
const table = () =>
  bare({
    resources: [Pot],
    commands: [Bet],
    late: [{ name: "wait", run: (world) => world.waitForInput() }],
  });

test("no ticks pass while a world waits, and a command wakes it", async () => {
  const engine = await table();
  expect([engine.step(10), engine.status]).toEqual([1, "waiting"]);
  engine.send(Bet, { coins: 4 });
  engine.send(Bet);
  expect([engine.step(10), engine.tick, engine.world.read(Pot).coins]).toEqual([1, 2, 5]);
});

test("a refused command changes nothing and is an event with the reason", async () => {
  const engine = await table();
  const refusals: object[] = [];
  engine.watch(T.CommandRefused, (event) => refusals.push(event));
  engine.send(Bet, { coins: 11 });
  engine.step();
  expect(refusals).toEqual([{ command: "Bet", reason: "the limit is 10" }]);
  expect(engine.world.read(Pot).coins).toBe(0);
  expect(() => engine.send(Bet, { coins: 300 })).toThrow(
    "Cannot send Bet: coins: expected a whole number from 0 to 255",
  );
});

test.each<[string, (world: T.World) => unknown]>([
  ["spawn", (world) => world.spawn()],
  ["write", (world) => world.resource(Pot).coins++],
  ["draw", (world) => world.random.float()],
  ["emit", (world) => world.emit(Pong)],
])("a refusal that tries to %s is an error, and changes nothing", async (_, change) => {
  const Sneak = T.defineCommand({
    name: "Sneak",
    refuse: (world) => `no ${change(world)}`,
    run() {},
  });
  const engine = await bare({ events, resources: [Pot], commands: [Sneak] });
  const { world } = engine;
  const state = () => [
    world.entityCount,
    world.read(Pot),
    [...world.random.state],
    world.events.length,
  ];
  const before = structuredClone(state());
  engine.send(Sneak);
  expect(() => engine.step()).toThrow(/^Sneak failed.*"refuse" only reads the world/);
  expect(state()).toEqual(before);
});

test("a refusal of false is not taken for a reason", async () => {
  const Odd = T.defineCommand({ name: "Odd", refuse: ({ tick }) => tick > 9 && "late", run() {} });
  const engine = await bare({ commands: [Odd] });
  engine.send(Odd);
  expect(() => engine.step()).toThrow('"refuse" gave false. Give a reason in words, or undefined');
});

/** Emits a borrowed Ping in each tick. In the second, one at its defaults comes first. */
const pinging: T.System = {
  name: "pinging",
  run(world) {
    if (world.tick === 2) world.emitBorrowed(Ping);
    world.emitBorrowed(Ping).n = 10 * world.tick;
    world.emit(Pong);
  },
};

test("a borrowed event starts at its defaults, and keeps its place among the others", async () => {
  const log: unknown[] = [];
  const objects = new Set();
  const hear = (_: T.World, ping: { n: number }) => [log.push(ping.n), objects.add(ping)];
  const watchers = [T.watch(Ping, hear, { borrowed: true }), T.watch(Pong, () => log.push("pong"))];
  const engine = await bare({ events, update: [pinging], watchers });
  engine.step(3);
  expect(log).toEqual([10, "pong", 1, 20, "pong", 30, "pong"]);
  expect(objects.size).toBe(2);
});

test("watchers, views and IO may keep an event that was emitted as borrowed", async () => {
  const kept = { watcher: [] as object[], view: [] as object[], io: [] as T.EmittedEvent[] };
  const plugin = T.definePlugin({
    name: "pings",
    events,
    update: [pinging],
    watchers: [T.watch(Ping, (_, ping) => kept.watcher.push(ping))],
  });
  const io: T.Io = { onTickEnd: (_, emitted) => kept.io.push(...emitted) };
  const engine = new T.Engine(await T.readScene({ plugins: [plugin], entities: [] }), { io });
  engine.watch(Ping, (ping) => kept.view.push(ping));
  engine.step(3);
  const pings = [10, 1, 20, 30].map((n) => ({ n, who: 0 }));
  expect([kept.watcher, kept.view]).toEqual([pings, pings]);
  expect(kept.io.filter(({ type }) => type === Ping)).toEqual(
    [1, 2, 2, 3].map((tick, index) => ({ type: Ping, tick, values: pings[index] })),
  );
});

test("a listener that runs a tick does not disturb the borrowed events still to be heard", async () => {
  const engine = await bare({ events, update: [pinging] });
  engine.step();
  const heard: number[] = [];
  const stepOnce = engine.watch(Ping, () => [stepOnce(), engine.step()], { borrowed: true });
  engine.watch(Ping, ({ n }) => heard.push(n), { borrowed: true });
  engine.step();
  expect(heard).toEqual([30, 1, 20]);
});

test("a borrowed event is refused between ticks, and in a scene that lacks it", async () => {
  const engine = await bare({ events: [Pong], update: [pinging] });
  expect(() => engine.world.emitBorrowed(Pong)).toThrow("cannot change between ticks");
  expect(() => engine.step()).toThrow('The event "Ping" is not in this scene');
});
