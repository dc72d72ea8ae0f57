import { Engine, hashWorld, replayRecording } from "tickloom";
import { headlessIo } from "tickloom/io/headless";
import { Session, SimulatedNetwork } from "tickloom/io/online";
import { expect } from "vitest";
import { gameHost, readGame } from "./game.ts";

const FRAME = 1000 / 60;

/** Machines in one simulated room. Each has an engine, a session, and a log of what its IO heard. */
export class Room {
  machines = [];

  constructor({ players = 2, read = () => readGame(players), session = {}, ...link } = {}) {
    this.network = new SimulatedNetwork(link);
    this.read = read;
    this.options = session;
    this.players = players;
  }

  /** A room whose seats are all taken, and whose match has begun. */
  static async playing(options = {}) {
    const room = new Room(options);
    for (let player = 1; player <= room.players; player++) await room.join(player);
    await room.until(() => room.machines.every(({ session }) => session.confirmedTick > 0));
    return room;
  }

  async join(player, options = {}) {
    const scene = await (options.read ?? this.read)();
    return this.#add(scene, this.network.join({ player }), options);
  }

  async reload(machine, options = {}) {
    const scene = await this.read();
    machine.isFrozen = true;
    this.machines.splice(this.machines.indexOf(machine), 1);
    return this.#add(scene, this.network.reload(machine.id), options);
  }

  leave(machine) {
    machine.session.leave();
    this.machines.splice(this.machines.indexOf(machine), 1);
  }

  #add(scene, transport, { kept, io = {}, read: _, wrap = (it) => it, ...options }) {
    const outside = headlessIo({ storage: kept });
    const heard = { events: [], resets: 0, stops: 0, stored: [] };
    const log = {
      onTickEnd: (_, events) => heard.events.push(...events),
      onReset: () => heard.resets++,
      onEngineStop: () => heard.stops++,
      saveStorage: ({ key, value }) => heard.stored.push([key, value]),
    };
    const engine = new Engine(scene, { io: [outside, log, io] });
    const machine = { id: transport.self.id, engine, transport, outside, heard, speed: 1 };
    const { clock } = this.network;
    // A frozen tab runs no timers, and gets its messages when it wakes.
    machine.backlog = [];
    const awake =
      (call) =>
      (...args) =>
        machine.isFrozen ? machine.backlog.push(() => call(...args)) : call(...args);
    const freezable = Object.create(transport, {
      listen: {
        value: (listener) =>
          transport.listen(
            Object.fromEntries(Object.entries(listener).map(([key, call]) => [key, awake(call)])),
          ),
      },
    });
    machine.session = new Session(engine, wrap(freezable), {
      game: "tag",
      clock: {
        now: () => clock.now() * machine.speed,
        // A browser runs a hidden tab's timers once a second.
        after: (ms, call) => clock.after(machine.isHidden ? 1000 : ms, awake(call)),
      },
      ...this.options,
      ...options,
    });
    machine.eventsOf = (type) => heard.events.filter((event) => event.type === type);
    this.machines.push(machine);
    return machine;
  }

  /** `each` is called before each frame of each machine. */
  async play(ms, each = () => {}) {
    const { clock } = this.network;
    for (const end = clock.now() + ms - 1e-6; clock.now() < end; ) {
      const machines = [...this.machines];
      for (const machine of machines) {
        clock.advance(FRAME / machines.length);
        if (machine.isFrozen) continue;
        for (const call of machine.backlog.splice(0)) call();
        each(machine);
        if (!machine.isHidden) machine.engine.frame(clock.now() * machine.speed);
        while (machine.session.busy) await machine.session.busy;
      }
    }
  }

  async until(isDone, each, patience = 60_000) {
    for (let waited = 0; !isDone(); waited += FRAME) {
      if (waited > patience)
        throw new Error(
          `It never came to that: ${this.statuses}. ${this.machines.map(({ session }) => session.reason)}`,
        );
      await this.play(FRAME, each);
    }
  }

  get statuses() {
    return this.machines.map(({ session }) => session.status);
  }

  /** Plays on to a tick that is hashed, where all must have one hash, and each recording must replay. */
  async expectAgreement(host = gameHost(this.players)) {
    const sessions = this.machines.map(({ session }) => session);
    const from = Math.max(...this.machines.map(({ engine }) => engine.tick));
    await this.until(() => sessions.every(({ confirmedTick }) => confirmedTick > from + 31));
    const ticks = Array.from({ length: 31 }, (_, index) => from + 1 + index);
    const tick = ticks.find((each) => sessions[0].hashAt(each));
    expect(tick).toBeDefined();
    for (const session of sessions) {
      expect(session.hashAt(tick)).toBe(sessions[0].hashAt(tick));
      expect(await replayedHash(session, host)).toBe(session.confirmedHash());
    }
  }
}

export async function replayedHash(session, host) {
  const { engine, mismatch } = await replayRecording(session.saveRecording(), { host });
  expect(mismatch).toBeUndefined();
  expect(engine.tick).toBe(session.confirmedTick);
  return hashWorld(engine.world);
}

/** For `Room.play`: everyone runs about and jumps, by the seed of `random`. */
export function fidget(random) {
  return ({ engine }) => {
    if (random.chance(0.05)) engine.controls.tap("Space");
    if (random.chance(0.05))
      engine.controls.set(random.chance(0.5) ? "KeyA" : "KeyD", random.integer(0, 1));
  };
}
