import {
  demandWhole,
  type Engine,
  type EventType,
  type Fields,
  type Frame,
  type Values,
  type World,
} from "tickloom";
import { ConfirmedFeed } from "./confirmed.ts";
import type { Desync } from "./desync.ts";
import type { Match } from "./match/match.ts";
import { extraTicksOf, speedOf } from "./match/pace.ts";
import { LONGEST_DELAY, type SessionOptions, type Settings, settingsOf } from "./options.ts";
import { Membership } from "./peers/membership.ts";
import { Mesh } from "./peers/mesh.ts";
import { Secrets } from "./secrets.ts";
import type { Member, Transport } from "./transport.ts";
import { actionsOf, InputCodec } from "./wire/input-codec.ts";

const DEFAULT_DELAY = 2;
/** In ms. With no frame for so long, as in a hidden tab, the session runs on its timer and on messages. */
const FRAMELESS = 100;
const TIMER = 50;
/** In ms: a hold-up that a player would notice. */
const STALL = 500;

/**
 * - `"lobby"`: no match has started.
 * - `"joining"`: one has, and this machine waits for a snapshot of it.
 * - `"playing"` with a seat, or `"watching"` without one.
 * - `"stalled"`: it waits for another player, or for its own connection.
 * - `"ended"`: the game has stopped or failed.
 * - `"desynced"`, `"refused"` and `"closed"` are for good, and have a `reason`.
 */
export type SessionStatus =
  | "lobby"
  | "joining"
  | "playing"
  | "watching"
  | "stalled"
  | "ended"
  | "desynced"
  | "refused"
  | "closed";

/** Another member of a session's room. */
export interface SessionPeer extends Member {
  readonly isConnected: boolean;
  /** Whether it has its seat in the match now. */
  readonly isPlaying: boolean;
  /** The round trip in ms, once the match has started. */
  readonly ping: number | undefined;
  /** Why it cannot take part, if it has another game. */
  readonly refusal: string | undefined;
}

/**
 * Plays an engine's scene with the others in a room. The engine's `run` and its IO work as they do
 * offline, and local player 1's controls and commands become this machine's seat.
 */
export class Session {
  /** What only this machine knows of the match. */
  readonly secrets: Secrets;
  readonly #settings: Settings;
  readonly #mesh: Mesh;
  readonly #membership: Membership;
  readonly #changeListeners = new Set<() => void>();
  readonly #confirmed = new ConfirmedFeed();
  /** 1 is real time. */
  #speed = 1;
  #delay: number | undefined;
  #end: { readonly status: "refused" | "closed"; readonly reason: string } | undefined;
  #stopTimer = () => {};
  #lastFrame = -Infinity;
  #lastPulse = -Infinity;
  #isPulsing = false;
  #hasLeft = false;
  #told = { summary: "", player: 0 };

  constructor(
    readonly engine: Engine,
    transport: Transport,
    options: SessionOptions,
  ) {
    const { live, world } = engine;
    live.demandIdle("start a session");
    if (live.match) throw new Error("This engine is in a session already.");
    const settings = settingsOf(options, engine.origin ?? world.scene);
    const { clock } = settings;
    this.#settings = settings;
    this.#delay = settings.delay;
    this.secrets = new Secrets(settings.secrets);
    this.#mesh = new Mesh(transport, new InputCodec(actionsOf(settings.scene)), clock, {
      onMessage: (peer, message) => this.#membership.onMessage(peer, message),
      onPacket: (peer, packet) => this.#membership.onPacket(peer, packet, clock.now()),
      onActivity: () => this.#pulseIfFrameless(),
      onClose: (reason) => this.#close("closed", reason),
    });
    this.#membership = new Membership(this.#mesh, {
      engine,
      settings,
      onEnter: (match) => this.secrets.enter(match),
      onConfirmed: (events) => this.#confirmed.tell(events),
      onRefused: (reason) => this.#close("refused", reason),
      onError: (error) => live.fail(error),
    });
    const session = this;
    live.match = {
      get player() {
        return session.player;
      },
      secrets: this.secrets,
      onConfirmed: (listener) => this.onConfirmed(listener),
      frame: (now) => {
        this.#lastFrame = clock.now();
        return this.#pulse(now);
      },
      recording: () => this.#match?.recording(),
      leave: () => this.leave(),
    };
    const onTimer = () => {
      this.#stopTimer = clock.after(TIMER, onTimer);
      this.#pulseIfFrameless();
    };
    this.#stopTimer = clock.after(0, onTimer);
  }

  get status(): SessionStatus {
    const { match, isAdrift, watchdog } = this.#membership.local;
    if (match?.referee.desync) return "desynced";
    if (this.#end) return this.#end.status;
    if (isAdrift) return "joining";
    if (!match) return "lobby";
    if (match.isOver) return "ended";
    if (watchdog.heldUpFor > STALL || this.#mesh.transport.isOnline === false) return "stalled";
    return match.player === 0 ? "watching" : "playing";
  }

  /** A sentence for the player, once the status is `"desynced"`, `"refused"` or `"closed"`. */
  get reason(): string | undefined {
    const { desync } = this;
    if (!desync) return this.#end?.reason;
    const since = desync.after < desync.tick - 1 ? `, having matched at tick ${desync.after}` : "";
    return `The players' worlds differ at tick ${desync.tick}${since}.`;
  }

  /** Where this machine's world parted from a player's. No tick runs after that. */
  get desync(): Desync | undefined {
    return this.#membership.local.match?.referee.desync;
  }

  /** This machine's seat, or 0 while it has none. */
  get player(): number {
    return this.#membership.local.match?.player ?? 0;
  }

  /** Whether this machine starts the match, and then gives and takes seats. */
  get isHost(): boolean {
    const { roster, isAdrift } = this.#membership.local;
    return roster ? !isAdrift && roster.host === this.#mesh.transport.self.id : this.canStart;
  }

  get canStart(): boolean {
    return !this.#end && this.#membership.hosting.canStart;
  }

  /** The other members of the room, in order of arrival. */
  get peers(): SessionPeer[] {
    const { players } = this.#membership;
    return this.#mesh.peers.map((peer) => ({
      ...peer.member,
      isConnected: this.#mesh.transport.isConnected(peer.id),
      isPlaying: players.includes(peer),
      ping: peer.link.ping,
      refusal: peer.refusal,
    }));
  }

  /** By id, the members whose connection this machine has ended, and why. */
  get dropped(): ReadonlyMap<number, string> {
    return this.#mesh.shunned;
  }

  /** The longest round trip to another player, in ms. */
  get ping(): number {
    return Math.max(0, ...this.#membership.players.map(({ link }) => link.ping ?? 0));
  }

  /** Ticks from a press to its effect. It can be changed at any time, on one machine alone. */
  get delay(): number {
    if (this.#delay !== undefined || this.#settings.window > 0) return this.#delay ?? DEFAULT_DELAY;
    const oneWay = (this.ping / 2000) * this.engine.world.scene.tickRate;
    return Math.min(LONGEST_DELAY, Math.ceil(oneWay) + DEFAULT_DELAY);
  }

  set delay(ticks: number) {
    demandWhole(`A session's "delay"`, ticks, 0, LONGEST_DELAY);
    this.#delay = ticks;
  }

  /** How often a guess was wrong, since this machine last came into the match. */
  get rollbacks(): number {
    return this.#membership.local.match?.rollback.rollbacks ?? 0;
  }

  /** How many ticks have run again since then. */
  get rerunTicks(): number {
    return this.#membership.local.match?.rollback.reruns ?? 0;
  }

  /** Payload, to all peers together. */
  get bytesSent(): number {
    return this.#mesh.bytesSent;
  }

  /** The last tick that no rollback can change. */
  get confirmedTick(): number {
    return this.#membership.local.match?.confirmedTick ?? 0;
  }

  /** @internal Settles once no scene or snapshot is being read. */
  get busy(): Promise<void> | undefined {
    return this.#membership.following.opening ?? this.engine.live.loading;
  }

  /** @internal The last step that no rollback can change. */
  get confirmedStep(): number {
    return this.#membership.local.match?.confirmed ?? -1;
  }

  /** Starts the match with the players who are there. Others can join later. */
  start(): void {
    if (!this.canStart) throw new Error("Only the host can start a match, and only in the lobby.");
    this.engine.live.demandIdle("start a match");
    try {
      this.#membership.hosting.start();
    } catch (error) {
      throw this.engine.live.fail(error);
    }
    this.#tellOfChanges();
  }

  /** Leaves the room. The engine goes on offline, from the last confirmed tick. */
  leave(): void {
    const { engine } = this;
    engine.live.demandIdle("leave a session");
    if (this.#hasLeft) return;
    this.#hasLeft = true;
    this.#close("closed", "You have left the match.");
    this.#membership.local.match?.abandon();
    engine.live.match = undefined;
    if (engine.status !== "failed" && engine.world.nextScene === undefined) engine.startOver();
  }

  /** The hash of the world at `confirmedTick`. */
  confirmedHash(): string {
    return this.#started().confirmedHash();
  }

  /** The hash of a confirmed tick, if it is one of those lately compared, or a multiple of 600. */
  hashAt(tick: number): string | undefined {
    return this.#membership.local.match?.history.hashAt(tick);
  }

  /**
   * The confirmed ticks as an ordinary recording, since this machine last came into the match.
   * After a desync it also holds the state that differs, for `tickloom diff`.
   */
  saveRecording(): Uint8Array {
    return this.#started().recording();
  }

  /** Calls `listener` when the status, the seat or the peers change. Gives its undoing. */
  onChange(listener: () => void): () => void {
    return added(this.#changeListeners, listener);
  }

  /**
   * Gives `listener` the world at `confirmedTick`, to read, whenever that has moved on. It may
   * `engine.send`, and is not called again until that command is confirmed. Gives its undoing.
   */
  onConfirmed(listener: (world: World) => void): () => void {
    this.#confirmed.repeat();
    return added(this.#confirmed.worldListeners, listener);
  }

  /** Like `engine.watch`, but only once the event's tick is confirmed, so never for a wrong guess. */
  watchConfirmed<F extends Fields>(
    type: EventType<F>,
    listener: (event: Readonly<Values<F>>) => void,
  ): () => void {
    return added(this.#confirmed.eventListeners, (event) => {
      if (event.type === type) listener(event.values as Values<F>);
    });
  }

  get #match(): Match | undefined {
    const { match } = this.#membership.local;
    return match && match.confirmed >= 0 ? match : undefined;
  }

  #started(): Match {
    if (this.#match) return this.#match;
    throw new Error("The match has not started.");
  }

  #close(status: "refused" | "closed", reason: string): void {
    if (this.#end) return;
    // Others may be waiting only to hear how far this machine has got.
    this.#membership.speak(this.#settings.clock.now());
    this.#end = { status, reason };
    this.#stopTimer();
    this.#mesh.close();
    this.#confirmed.stop();
    this.#tellOfChanges();
  }

  #pulseIfFrameless(): void {
    const now = this.#settings.clock.now();
    const isDue = now - this.#lastPulse >= this.engine.deltaTime * 500;
    if (!isDue || now - this.#lastFrame < FRAMELESS) return;
    try {
      this.#pulse(now);
    } catch {
      // The engine has failed with it, which `run` reports.
    }
  }

  #pulse(now: number): Frame {
    const { live } = this.engine;
    if (this.#end || this.#isPulsing) return { ticks: 0, alpha: 1 };
    const membership = this.#membership;
    const time = this.#settings.clock.now();
    this.#lastPulse = time;
    this.#isPulsing = true;
    try {
      membership.update(time);
      const { match, isAdrift } = membership.local;
      const ticks = match && !isAdrift ? this.#play(match, now, time) : 0;
      if (!this.#end) membership.speak(time);
      this.#tellOfChanges();
      return { ticks, alpha: match && !isAdrift ? live.pacer.alpha : 1 };
    } catch (error) {
      throw live.fail(error);
    } finally {
      this.#isPulsing = false;
    }
  }

  #play(match: Match, now: number, time: number): number {
    const { pacer } = this.engine.live;
    const { players } = this.#membership;
    const links = players.map(({ link }) => link);
    const extraTicks = extraTicksOf(match, links);
    const isCongested = links.some((link) => link.isCongested);
    const advance = () => !this.#end && match.advance(this.delay, isCongested);
    let ticks = 0;
    pacer.beginFrame(now, this.engine.world.scene.tickRate * this.#speed);
    while (pacer.takeTick()) {
      if (advance()) ticks++;
      else pacer.rest();
    }
    for (let extra = 0; extra < extraTicks && advance(); extra++) ticks++;
    if (this.#end) return ticks;
    this.#speed = speedOf(match, links, time);
    if (!match.referee.desync) match.confirm();
    match.referee.judge(
      match.confirmed,
      players.map(({ id }) => id),
    );
    if (!this.#end) this.#confirmed.show(match);
    return ticks;
  }

  #tellOfChanges(): void {
    const { player, engine } = this;
    const peers = this.peers.map(({ ping: _, ...rest }) => rest);
    const summary = JSON.stringify([this.status, this.reason, player, this.isHost, peers]);
    const told = this.#told;
    if (summary === told.summary) return;
    this.#told = { summary, player };
    if (player !== told.player && !engine.live.loading) engine.io.onReset?.(engine);
    for (const listener of [...this.#changeListeners]) listener();
  }
}

function added<Item>(set: Set<Item>, item: Item): () => void {
  set.add(item);
  return () => set.delete(item);
}
