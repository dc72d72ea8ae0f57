import { Engine, hashWorld, NO_INPUT, ownInputOf, Random, readScene, Timeline } from "tickloom";
import { headlessIo } from "tickloom/io/headless";
import { nodeHost } from "tickloom/io/node";
import { expect, test } from "vitest";
import { gameHost, readGame, Say } from "./game.ts";
import { fidget, Room } from "./support.ts";

const FIRST = Number(process.env.MATCH_SEED ?? 1);
const COUNT = Number(process.env.MATCH_COUNT ?? 24);
const TICKS = 360;
const seeds = (count) => Array.from({ length: count }, (_, index) => FIRST + index);

const football = await readScene("scenes/football/friendly.scene.json", nodeHost);

/** Every fifth link is the worst that is promised. */
function linkOf(seed, random) {
  const share = () => (seed % 5 === 0 ? 1 : random.float());
  return {
    seed,
    latency: 250 * share(),
    jitter: 80 * share(),
    loss: 0.2 * share(),
    duplicates: 0.1 * share(),
  };
}

/** Football for every fourth seed. The other game also loads scenes, waits for input and takes commands. */
function gameOf(seed, random) {
  const isFootball = seed % 4 === 0;
  const players = isFootball ? 4 : random.integer(2, 4);
  const [axes, buttons] = isFootball
    ? [
        ["moveX", "moveY"],
        ["pass", "shoot"],
      ]
    : [["move"], ["jump"]];
  const pick = (list) => list[random.integer(0, list.length - 1)];
  const inputs = Array.from({ length: 30 * players }, () => {
    const entry = { tick: random.integer(1, TICKS), player: random.integer(1, players) };
    if (!isFootball && random.chance(0.05)) {
      return {
        ...entry,
        command: "Say",
        with: { words: pick(["next.scene.json", "turns", "run", "run", "hi"]) },
      };
    }
    return random.chance(0.5)
      ? { ...entry, tap: pick(buttons) }
      : { ...entry, set: { [pick(axes)]: random.between(-1, 1) } };
  });
  return { players, inputs, read: isFootball ? async () => football : () => readGame(players) };
}

async function playOffline({ read, inputs }, seed) {
  const hashes = new Map();
  const note = {
    onTickEnd: ({ tick, world }) => tick % 30 === 0 && hashes.set(tick, hashWorld(world)),
  };
  const engine = new Engine(await read(), { seed, io: [headlessIo({ script: { inputs } }), note] });
  const timeline = new Timeline(engine);
  await engine.advance(TICKS);
  return { hashes, last: engine.tick, hash: hashWorld(engine.world), inputs: timeline.inputs };
}

test.each(seeds(COUNT))(
  "match %i: every peer's confirmed hashes are the offline run's",
  async (seed) => {
    const random = new Random(seed);
    const game = gameOf(seed, random);
    const offline = await playOffline(game, seed);
    const room = new Room({ ...linkOf(seed, random), ...game });
    for (let player = 1; player <= game.players; player++) {
      await room.join(player, {
        seed,
        delay: random.integer(0, 4),
        window: seed % 7 === 0 ? 0 : random.integer(4, 20),
        timeout: 60_000,
        lastTick: offline.last,
        script: (step) =>
          step > offline.last ? NO_INPUT : ownInputOf(offline.inputs.at(step), player),
      });
    }
    const sessions = room.machines.map(({ session }) => session);
    const { network } = room;
    const outage = ({ id }) => {
      if (!random.chance(0.001)) return;
      const ms = random.between(100, 2000);
      if (random.chance(0.5)) return network.silence(id, ms);
      network.disconnect(id);
      network.clock.after(ms, () => network.reconnect(id));
    };
    await room.until(() => sessions.every(({ confirmedTick }) => confirmedTick > 0));
    await room.until(
      () => sessions.every(({ confirmedTick }) => confirmedTick === offline.last),
      outage,
      900_000,
    );
    for (const session of sessions) {
      expect([session.desync, session.dropped.size, session.confirmedHash()]).toEqual([
        undefined,
        0,
        offline.hash,
      ]);
      for (const [tick, hash] of offline.hashes) expect(session.hashAt(tick)).toBe(hash);
    }
  },
  60_000,
);

/** A tab wakes, and speaks before it has heard that a link went down and came back. */
const WAKES_ON_A_NEW_LINK = 137;

test.each([...new Set([...seeds(Math.ceil(COUNT / 2)), WAKES_ON_A_NEW_LINK])])(
  "churn %i: after reloads, leavers and long outages, all are one match again",
  async (seed) => {
    const random = new Random(seed, 1);
    const players = random.integer(2, 4);
    const timeout = 2000;
    const room = await Room.playing({ players, ...linkOf(seed, random), session: { timeout } });
    const { network } = room;
    const play = fidget(random);
    const mishaps = [
      (machine) => room.reload(machine),
      ({ id }) => network.silence(id, random.between(0, 2 * timeout)),
      ({ id, transport }) => {
        network.disconnect(id);
        const isHere = () => room.machines.some((machine) => machine.transport === transport);
        network.clock.after(
          random.between(0, 2 * timeout),
          () => isHere() && network.reconnect(id),
        );
      },
      (machine) => {
        machine.isFrozen = true;
        network.clock.after(random.between(0, 2 * timeout), () => {
          machine.isFrozen = !room.machines.includes(machine);
        });
      },
      (machine) => {
        room.leave(machine);
        return room.join(machine.transport.self.player);
      },
      ({ engine }) => engine.send(Say, { words: random.chance(0.5) ? "next.scene.json" : "turns" }),
      () => room.join(0),
    ];
    for (let round = 0; round < 5; round++) {
      const machine = room.machines[random.integer(0, room.machines.length - 1)];
      await mishaps[random.integer(0, mishaps.length - 1)](machine);
      await room.play(random.between(0, timeout), play);
    }
    await room.play(2 * timeout, play);
    // The link stays as slow, but the reliable channel no longer takes longer than the timeout by chance.
    network.conditions.loss = 0;
    await room.play(timeout, play);
    const isIn = ({ session, transport, engine }) =>
      session.status === (transport.self.player ? "playing" : "watching") &&
      engine.input.players.every(({ isPresent }) => isPresent);
    await room.until(() => room.machines.every(isIn), play, 30_000);
    room.machines.find(({ session }) => session.player).engine.send(Say, { words: "run" });
    await room.expectAgreement(gameHost(players));
    for (const { session } of room.machines)
      expect([session.desync, session.dropped.size]).toEqual([undefined, 0]);
  },
  60_000,
);
