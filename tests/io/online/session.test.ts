import {
  CommandRefused,
  Edit,
  hashWorld,
  Random,
  restore,
  Snapshot,
  saveRecording,
  Timeline,
} from "tickloom";
import { Position } from "tickloom/components/motion";
import { Session } from "tickloom/io/online";
import { describe, expect, test } from "vitest";
import { corrections, drawnPositions } from "../../../io/render/corrections.ts";
import { BestJumps, gameHost, Jumped, Runner, readGame, Say, Seated, Tally } from "./game.ts";
import { fidget, Room, replayedHash } from "./support.ts";

const tallyOf = ({ engine }) => engine.world.read(Tally);
const runnerOf = ({ engine }, seat) => engine.world.query(Runner)[seat - 1];
const xOf = (machine, seat) => machine.engine.world.read(runnerOf(machine, seat), Position).x;

describe("the lobby", () => {
  test("the world stands still until every seat is taken", async () => {
    const room = new Room();
    const first = await room.join(1);
    await room.play(300);
    expect([first.session.status, first.engine.tick, first.engine.onlinePlayer]).toEqual([
      "lobby",
      0,
      0,
    ]);
    const second = await room.join(2);
    await room.play(300);
    expect(room.statuses).toEqual(["playing", "playing"]);
    expect([first.engine.onlinePlayer, second.engine.onlinePlayer]).toEqual([1, 2]);
    expect([first.session.isHost, second.session.isHost]).toEqual([true, false]);
  });

  test("the host may start sooner, and the empty seats are absent", async () => {
    const room = new Room({ players: 3 });
    const [first, second] = [await room.join(1), await room.join(2)];
    await room.play(100);
    expect(() => second.session.start()).toThrow("Only the host");
    first.session.start();
    await room.play(300);
    expect(second.engine.input.players.map(({ isPresent }) => isPresent)).toEqual([
      true,
      true,
      false,
    ]);
  });

  test.each([
    [{ game: "another" }, "another game"],
    [{ read: async () => (await readGame()).with({ name: "other" }) }, 'the scene "main"'],
    [{ read: async () => (await readGame()).with({ seed: 99 }) }, "another variant"],
  ])("a newcomer that differs is refused, with the reason: %#", async (options, reason) => {
    const room = new Room({ latency: 20 });
    await room.join(1);
    const { session } = await room.join(2, options);
    await room.play(300);
    expect(room.statuses).toEqual(["lobby", "refused"]);
    expect(session.reason).toContain(reason);
  });

  test.each([
    [{ window: -1 }, '"window" is a whole number from 0 to 60'],
    [{ game: "a".repeat(2000) }, "1024 characters at most"],
    [{ storage: { best: Number.NaN } }, '"storage" must be JSON data'],
    [{ storage: [] }, "values by key"],
    [{ storage: { notes: "a".repeat(600_000) } }, "512 KiB at most"],
  ])("options that a peer could not take are refused at once: %#", async (options, reason) => {
    await expect(new Room().join(1, options)).rejects.toThrow(reason);
  });
});

describe("rollback", () => {
  test("a press takes effect after the delay, and reaches the other by a rollback", async () => {
    const room = await Room.playing({ latency: 100, session: { delay: 3 } });
    const [first, second] = room.machines;
    await room.play(1000);
    const pressedAt = second.engine.tick;
    second.engine.controls.tap("Space");
    await room.play(500);
    for (const machine of room.machines) {
      expect(machine.eventsOf(Jumped)).toMatchObject([
        { tick: pressedAt + 4, values: { seat: 2 } },
      ]);
    }
    expect([first.session.rollbacks > 0, second.session.rollbacks]).toEqual([true, 0]);
    expect(first.session.ping).toBeCloseTo(200, -1);
  });

  test("no more ticks run on guesses than the window allows", async () => {
    const room = await Room.playing({ session: { window: 5, delay: 0 } });
    const [first, second] = room.machines;
    second.isFrozen = true;
    await room.play(1000);
    expect(first.engine.tick).toBe(second.engine.tick + 5);
    expect(first.session.status).toBe("stalled");
  });

  test("peers agree over a bad link, and each event is heard once", async () => {
    const room = await Room.playing({
      players: 3,
      latency: 80,
      jitter: 40,
      loss: 0.2,
      duplicates: 0.1,
    });
    await room.play(4000, fidget(new Random(1)));
    await room.play(1000);
    for (const machine of room.machines) {
      expect(machine.session.rollbacks).toBeGreaterThan(20);
      expect(machine.eventsOf(Jumped)).toHaveLength(tallyOf(machine).jumps);
    }
    await room.expectAgreement();
  });

  test("a peer with a fast clock eases its pace, and the two stay level", async () => {
    const room = new Room({ latency: 50 });
    const [first, second] = [await room.join(1), await room.join(2)];
    first.speed = 1.04;
    await room.play(8000);
    expect(Math.abs(first.engine.tick - second.engine.tick)).toBeLessThanOrEqual(3);
    expect(second.engine.tick).toBeGreaterThan(7.7 * 60);
  });

  test("peers that are level run one tick in each frame", async () => {
    const room = await Room.playing({ latency: 50 });
    await room.play(3000);
    const before = room.machines.map(({ engine }) => engine.tick);
    await room.play(10_000);
    const ticks = room.machines.map(({ engine }, index) => engine.tick - before[index]);
    expect(ticks).toEqual([600, 600]);
  });

  test("a correction is drawn over several ticks, and leaves the world as it is", async () => {
    const room = await Room.playing({ latency: 150 });
    const [first, second] = room.machines;
    await room.play(1000);
    second.engine.controls.press("KeyD");
    const seen = [];
    await room.play(1000, (machine) => {
      const drawn = drawnPositions(first.engine.world).x[runnerOf(first, 2)];
      if (machine === first) seen.push({ drawn, real: xOf(first, 2) });
    });
    const longest = (key) =>
      Math.max(...seen.slice(1).map((each, at) => each[key] - seen[at][key]));
    expect(longest("real")).toBeGreaterThan(12);
    expect(longest("drawn")).toBeLessThan(longest("real") / 2);
    expect(seen.at(-1).drawn).toBe(seen.at(-1).real);
    expect(corrections.has(first.engine.world)).toBe(false);
  });

  test("a stick that never rests takes under 3 kB a second, even on a slow link", async () => {
    const room = await Room.playing({ latency: 200, loss: 0.1 });
    const random = new Random(2);
    const { session } = room.machines[0];
    const before = session.bytesSent;
    await room.play(5000, ({ engine }) =>
      engine.controls.set("GamepadLeftX", random.between(-1, 1)),
    );
    expect((session.bytesSent - before) / 5).toBeLessThan(3000);
    await room.expectAgreement();
  });

  test("a command too long for one packet arrives", async () => {
    const room = await Room.playing({ latency: 30, loss: 0.2 });
    const words = "long ".repeat(2000);
    room.machines[1].engine.send(Say, { words });
    await room.play(1500);
    expect(room.machines.map((machine) => tallyOf(machine).said)).toEqual([
      `2: ${words}`,
      `2: ${words}`,
    ]);
  });
});

describe("only confirmed ticks", () => {
  test("reach storage, which the match neither reads nor overwrites unseen", async () => {
    const room = new Room({ latency: 100 });
    const first = await room.join(1, { kept: { best: 50, last: 7 } });
    const second = await room.join(2, { kept: { best: 0 } });
    await room.play(1000);
    first.engine.controls.tap("Space");
    await room.until(() => tallyOf(first).jumps === 1);
    expect(first.heard.stored).toEqual([]);
    await room.expectAgreement();
    expect([first.outside.storage, second.outside.storage]).toEqual([
      { best: 50, last: 7 },
      { best: 1, last: 1 },
    ]);
    expect(second.heard.stored).toHaveLength(2);
    room.leave(first);
    expect(first.engine.storage.get(BestJumps)).toBe(50);
  });

  test("end the run: the first to quit wins, though each saw its own command first", async () => {
    const room = await Room.playing({ latency: 100 });
    const [first, second] = room.machines;
    await room.play(2000);
    second.engine.send(Say, { words: "quit" });
    await room.play(50);
    first.engine.send(Say, { words: "quit" });
    await room.play(1000);
    expect(room.statuses).toEqual(["ended", "ended"]);
    for (const { engine, heard, session } of room.machines) {
      expect([engine.outcome, heard.stops]).toEqual([{ by: 2 }, 1]);
      expect(await replayedHash(session, gameHost())).toBe(hashWorld(first.engine.world));
    }
  });

  test("fail the run: an error on a wrong guess is taken back", async () => {
    const room = await Room.playing({ latency: 100 });
    const [first, second] = room.machines;
    await room.play(2000);
    second.engine.send(Say, { words: "quit" });
    await room.play(50);
    first.engine.send(Say, { words: "crash" });
    await room.play(1000);
    expect([first.engine.status, second.engine.status]).toEqual(["stopped", "stopped"]);
  });

  test("an error on right input fails the engine, and its recording runs into it", async () => {
    const room = await Room.playing({ latency: 20 });
    const [first] = room.machines;
    first.engine.send(Say, { words: "crash" });
    await expect(room.play(500)).rejects.toThrow("Asked for it.");
    const { session } = room.machines.find(({ engine }) => engine.status === "failed");
    await expect(replayedHash(session, gameHost())).rejects.toThrow("Asked for it.");
  });

  test("load a scene, which each machine fetches and shows once", async () => {
    const room = await Room.playing({ latency: 80, jitter: 20, loss: 0.1 });
    const resets = room.machines.map(({ heard }) => heard.resets);
    room.machines[1].engine.send(Say, { words: "next.scene.json" });
    await room.play(1500, fidget(new Random(3)));
    for (const [index, { engine, heard }] of room.machines.entries()) {
      expect([engine.world.scene.name, heard.resets]).toEqual(["next", resets[index] + 1]);
    }
    await room.expectAgreement();
  });

  test("reach watchConfirmed", async () => {
    const room = await Room.playing({ latency: 100 });
    const [first] = room.machines;
    const confirmed = [];
    first.session.watchConfirmed(Jumped, ({ seat }) => confirmed.push(seat));
    first.engine.controls.tap("Space");
    await room.until(() => tallyOf(first).jumps === 1);
    expect(confirmed).toEqual([]);
    await room.play(500);
    expect(confirmed).toEqual([1]);
  });
});

describe("lockstep", () => {
  test("while the world waits, no tick passes and nothing is sent", async () => {
    const room = await Room.playing({ latency: 60, jitter: 30, loss: 0.2 });
    const [first, second] = room.machines;
    first.engine.send(Say, { words: "turns" });
    await room.play(3000);
    const quiet = () =>
      room.machines.flatMap(({ engine, session }) => [engine.tick, session.bytesSent]);
    const before = quiet();
    await room.play(8000);
    expect(quiet()).toEqual(before);

    const { rollbacks } = first.session;
    second.engine.send(Say, { words: "e4" });
    first.engine.send(Say, { words: "e5" });
    await room.play(2000);
    expect(room.statuses).toEqual(["playing", "playing"]);
    expect([first.engine.tick, second.engine.tick]).toEqual([before[0] + 1, before[0] + 1]);
    expect(first.session.rollbacks).toBe(rollbacks);
    expect(hashWorld(first.engine.world)).toBe(hashWorld(second.engine.world));
  });

  test("with a window of 0 nothing is guessed, and the delay grows to keep the speed", async () => {
    const room = await Room.playing({ latency: 100, session: { window: 0 } });
    await room.play(4000, fidget(new Random(4)));
    for (const { session, engine } of room.machines) {
      expect([session.rollbacks, session.delay >= 8, engine.tick > 220]).toEqual([0, true, true]);
    }
    await room.expectAgreement();
  });

  test("a secret is revealed once the confirmed state calls for it, even after a reload", async () => {
    const items = new Map();
    const secrets = {
      getItem: (key) => items.get(key) ?? null,
      setItem: (key, value) => items.set(key, value),
    };
    const room = new Room({ latency: 40 });
    const first = await room.join(1);
    let second = await room.join(2, { secrets });
    await room.play(500);
    second.session.secrets.set("move", "rock");
    first.engine.send(Say, { words: "turns" });
    await room.play(500);
    second = await room.reload(second, { secrets });
    let sent = 0;
    second.session.onConfirmed((world) => {
      if (world.read(Tally).said !== "1: show" || second.session.player === 0) return;
      second.engine.send(Say, { words: second.session.secrets.get("move") });
      sent++;
    });
    first.engine.send(Say, { words: "show" });
    await room.play(2000);
    expect([tallyOf(first).said, sent]).toEqual(["2: rock", 1]);
  });
});

describe("the engine, while online", () => {
  test("cannot be edited, restored, stepped or rewound", async () => {
    const room = await Room.playing();
    const [{ engine, eventsOf, session, transport }] = room.machines;
    const timeline = new Timeline(engine);
    await room.play(200);
    const { tick } = engine;
    expect(() => engine.edit(() => {})).toThrow("Cannot edit in an online match.");
    expect(() => restore(engine, new Snapshot(engine.world))).toThrow("online match");
    expect(() => new Session(engine, transport, { game: "" })).toThrow("in a session already");
    timeline.seek(0);
    expect([engine.step(5), engine.tick]).toEqual([0, tick]);
    expect(saveRecording(timeline)).toEqual(session.saveRecording());
    engine.send(Edit, {});
    engine.send(Say, { words: "for another" }, 2);
    await room.play(200);
    expect(eventsOf(CommandRefused).map(({ values }) => values.reason)).toEqual([
      "an online match cannot be edited.",
      "player 2 is at another machine.",
    ]);
    expect(room.statuses).toEqual(["playing", "playing"]);
  });

  test("goes on offline from the last confirmed tick, once it leaves", async () => {
    const room = await Room.playing({ latency: 100 });
    const [first, second] = room.machines;
    await room.play(1000, fidget(new Random(5)));
    const hash = second.session.confirmedHash();
    room.leave(second);
    expect([hashWorld(second.engine.world), second.engine.onlinePlayer]).toEqual([hash, undefined]);
    expect(second.engine.step(3)).toBe(3);
    expect(await replayedHash(second.session, gameHost())).toBe(hash);
    await room.play(500);
    expect(first.eventsOf(Seated).at(-1).values).toEqual({ seat: 2, present: 0 });
  });
});
