import { compareRecordings, definePlugin, defineSystem, Random, replayRecording } from "tickloom";
import { Position } from "tickloom/components/motion";
import { withLag } from "tickloom/io/online";
import { expect, test } from "vitest";
import { gameHost, Runner, readGame, Say } from "./game.ts";
import { fidget, Room } from "./support.ts";

/** A rule that differs between machines, as `Math.sin` does between browsers. */
const quirk = (run = () => {}) =>
  definePlugin({ name: "quirk", update: [defineSystem({ name: "quirk", run })] });

function nudge(world) {
  world.get(world.query(Runner)[1], Position).y = 0.25;
}

async function partedRoom(run, players = 2) {
  const room = new Room({
    players,
    latency: 60,
    loss: 0.1,
    read: () => readGame(players, [quirk()]),
  });
  for (let player = 1; player < players; player++) await room.join(player);
  await room.join(players, { read: () => readGame(players, [quirk(run)]) });
  await room.play(2500, fidget(new Random(1)));
  return room;
}

function compare(room) {
  const [first, last] = [room.machines[0], room.machines.at(-1)].map(({ id, session }) => ({
    file: `${id}.recording`,
    bytes: session.saveRecording(),
  }));
  return compareRecordings(first, last, gameHost(room.players, [quirk()]));
}

test("peers stop, name the very tick, and their recordings name the field", async () => {
  const room = await partedRoom((world) => world.tick === 47 && nudge(world), 3);
  const ticks = room.machines.map(({ engine }) => engine.tick);
  await room.play(300);
  expect(room.machines.map(({ engine }) => engine.tick)).toEqual(ticks);
  for (const { session } of room.machines) {
    expect([session.status, session.reason]).toEqual([
      "desynced",
      "The players' worlds differ at tick 47.",
    ]);
  }
  const { difference } = await compare(room);
  expect(difference.message).toBe(
    'The first difference is at tick 47, in "Position.y" of entity 2: 0 in 1.recording, and 0.25 in 3.recording.',
  );
  const replay = ({ session }) =>
    replayRecording(session.saveRecording(), { host: gameHost(3, [quirk()]) });
  expect((await replay(room.machines[0])).mismatch).toBeUndefined();
  expect((await replay(room.machines[2])).mismatch).toMatchObject({ tick: 47 });
});

test("a fault that does not come again is named at the hash that caught it", async () => {
  let isLive = true;
  const room = new Room({ latency: 60, read: () => readGame(2, [quirk()]) });
  await room.join(1);
  const run = (world) => world.tick === 47 && isLive && nudge(world);
  const { session } = await room.join(2, { read: () => readGame(2, [quirk(run)]) });
  await room.until(() => session.confirmedTick > 50);
  isLive = false;
  await room.play(1000);
  for (const machine of room.machines)
    expect(machine.session.desync).toMatchObject({ tick: 60, after: 30 });
  expect((await compare(room)).difference).toMatchObject({
    tick: 60,
    field: "Position.y",
    values: ["0", "0.25"],
  });
});

test.each([
  ["waits", (world) => world.waitForInput(), "waiting"],
  ["stops", (world) => world.stop(), "ending"],
])("a world that %s alone is caught", async (_, act, field) => {
  const room = await partedRoom((world) => world.tick === 47 && act(world));
  expect(room.machines.map(({ session }) => session.desync?.tick)).toEqual([47, 47]);
  expect((await compare(room)).difference).toMatchObject({ tick: 47, field });
});

test("a spectator that differs stops alone", async () => {
  const room = await Room.playing({ read: () => readGame(2, [quirk()]) });
  await room.join(0, {
    read: () => readGame(2, [quirk((world) => world.tick === 47 && nudge(world))]),
  });
  await room.play(1500);
  expect(room.statuses).toEqual(["playing", "playing", "desynced"]);
});

test("recordings of one match do not differ, and those of two differ where their input does", async () => {
  const read = () => readGame(2, [quirk()]);
  const [room, other] = [await Room.playing({ read }), await Room.playing({ read })];
  await room.play(300);
  expect((await compare(room)).difference).toBeUndefined();
  other.machines[0].engine.send(Say, { words: "hello" });
  await other.play(300);
  room.machines.push(other.machines[0]);
  expect((await compare(room)).difference).toMatchObject({ field: "Tally.said", isOfInput: true });
});

test("lag that is added at one end shows in the ping, and can be taken away", async () => {
  const room = new Room();
  let lagged = { conditions: {} };
  const wrap = (transport) => {
    lagged = withLag(transport, { latency: 80, loss: 0.1 }, room.network.clock);
    return lagged;
  };
  await room.join(1, { wrap });
  const { session } = await room.join(2);
  await room.play(2000, fidget(new Random(1)));
  expect(session.ping).toBeCloseTo(160, -1);
  lagged.conditions = {};
  await room.play(1500);
  expect(session.ping).toBeLessThan(10);
  await room.expectAgreement(gameHost());
});
