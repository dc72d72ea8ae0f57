import {
  Engine,
  type EngineOptions,
  hashWorld,
  type Io,
  messageOf,
  type NamedRecording,
  NO_INPUT,
  ownInputOf,
  type Scene,
  type TickInput,
  Timeline,
} from "tickloom";
import type { Desync } from "../desync.ts";
import { Session } from "../session.ts";
import { Reader } from "../wire/bytes.ts";
import { InputCodec } from "../wire/input-codec.ts";
import { SimulatedNetwork } from "./network.ts";
import type { LinkConditions } from "./wire.ts";

/** In simulated ms: how long a match may make no headway, which only a fault of ours would cause. */
const PATIENCE = 3_600_000;

/** The scene's run, and the links that it is then played over. `io` gives the run its input. */
export interface VerifyOnlineOptions extends EngineOptions, LinkConditions {
  readonly ticks: number;
  /** As for a `Session`. */
  readonly delay?: number;
  /** @internal Told of the ticks of the first peer. */
  readonly progress?: Io;
}

/** How one peer ended. */
export interface PeerVerdict {
  readonly player: number;
  readonly tick: number;
  readonly hash: string;
  readonly rollbacks: number;
  readonly rerunTicks: number;
}

/** What `verifyOnline` found. */
export interface OnlineVerdict {
  readonly peers: readonly PeerVerdict[];
  /** The end of the run on one machine. With no delay, each peer should have the same. */
  readonly offline: { readonly tick: number; readonly hash: string };
  /** Set if the peers' worlds parted, with a recording from each of two that differ. */
  readonly desync?: Desync & { readonly recordings: readonly NamedRecording[] };
}

/** Plays a scene on one machine, and then the same input with a peer for each player, in simulated time. */
export async function verifyOnline(
  scene: Scene,
  options: VerifyOnlineOptions,
): Promise<OnlineVerdict> {
  const { ticks, delay = 2, latency, jitter, loss, duplicates, progress, io, ...world } = options;
  const network = new SimulatedNetwork({ latency, jitter, loss, duplicates, seed: world.seed });
  const { clock } = network;
  const { inputAt, seats, offline } = await playOffline(scene, { ...world, io }, ticks);
  demandSendable(inputAt, seats, offline.tick);
  const lastStep = offline.tick + delay;
  const transports = Array.from({ length: seats }, (_, index) =>
    network.join({ player: index + 1 }),
  );
  const sessions = transports.map((transport) => {
    const script = (step: number) =>
      step > lastStep ? undefined : ownInputOf(inputAt(step - delay), transport.self.player);
    const engine = new Engine(scene, { ...world, io: transport.self.player === 1 ? progress : {} });
    const rules = { seats, script, lastTick: ticks, hashEvery: 1, timeout: PATIENCE };
    return new Session(engine, transport, {
      game: "",
      scene,
      clock,
      delay,
      ...rules,
    });
  });
  const isDone = ({ engine, status, confirmedTick, confirmedStep }: Session) =>
    status === "ended" ||
    (confirmedStep >= 0 && confirmedTick >= ticks) ||
    (engine.status === "waiting" && confirmedTick === engine.tick && confirmedStep >= lastStep);

  /** The peers' frames are spread evenly, as those of real machines are not in step. */
  async function playUntil(isOver: () => boolean): Promise<void> {
    while (!isOver()) {
      for (const session of sessions) {
        clock.advance(1000 / scene.tickRate / seats);
        session.engine.frame(clock.now());
        while (session.busy) await session.busy;
        if (session.engine.status === "failed") throw session.engine.error;
      }
    }
  }

  try {
    let headway = { step: -1, at: 0 };
    await playUntil(() => {
      const step = Math.min(...sessions.map(({ confirmedStep }) => confirmedStep));
      if (step > headway.step) headway = { step, at: clock.now() };
      if (clock.now() - headway.at > PATIENCE / 2) throw new Error("The simulated match is stuck.");
      return sessions.every(isDone) || sessions.some(({ desync }) => desync);
    });
    // The last hashes are still on their way.
    Object.assign(network.conditions, { loss: 0 });
    const end = clock.now() + 20 * ((latency ?? 0) + (jitter ?? 0)) + 1000;
    await playUntil(() => clock.now() >= end);
    return { peers: sessions.map(verdictOf), offline, desync: desyncAmong(sessions) };
  } finally {
    for (const { engine } of sessions) engine.dispose();
  }
}

async function playOffline(scene: Scene, options: EngineOptions, ticks: number) {
  let seats = scene.players ?? 1;
  const engine = new Engine(scene, options);
  try {
    await engine.advance(0);
    const { inputs } = new Timeline(engine, { budget: 0 });
    do seats = Math.max(seats, engine.input.players.length);
    while (engine.tick < ticks && (await engine.advance(1)) > 0);
    const inputAt = (tick: number): TickInput => (tick < 1 ? NO_INPUT : inputs.at(tick));
    return { inputAt, seats, offline: { tick: engine.tick, hash: hashWorld(engine.world) } };
  } finally {
    engine.world.dispose();
  }
}

/** A peer would drop whoever sent more than the limits allow, and play on alone. */
function demandSendable(inputAt: (tick: number) => TickInput, seats: number, ticks: number): void {
  const codec = new InputCodec([]);
  for (let tick = 1; tick <= ticks; tick++) {
    const input = inputAt(tick);
    for (let player = 1; player <= seats && input !== NO_INPUT; player++) {
      const own = ownInputOf(input, player);
      try {
        if (own !== NO_INPUT) codec.decode(new Reader(codec.encode(own)));
      } catch (error) {
        throw new Error(
          `Player ${player}'s input for tick ${tick} cannot go online: ${messageOf(error)}`,
        );
      }
    }
  }
}

function verdictOf(session: Session, index: number): PeerVerdict {
  const { confirmedTick: tick, rollbacks, rerunTicks, engine } = session;
  const hash = engine.tick === tick ? hashWorld(engine.world) : session.confirmedHash();
  return { player: index + 1, tick, hash, rollbacks, rerunTicks };
}

function desyncAmong(sessions: readonly Session[]): OnlineVerdict["desync"] {
  const session = sessions.find(({ desync }) => desync);
  if (!session?.desync) return undefined;
  const recordings = [session, sessions[session.desync.peer - 1]].map((each) => ({
    file: `player ${each.player}`,
    bytes: each.saveRecording(),
  }));
  return { ...session.desync, recordings };
}
