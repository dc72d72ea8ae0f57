import { hashWorld, messageOf, readPeerState, type Scene } from "tickloom";
import { FURTHEST_AHEAD, Inputs } from "../match/inputs.ts";
import { type Entrance, Match, type Surroundings } from "../match/match.ts";
import type { Foreign, Message, MessageOf, Roster } from "../wire/messages.ts";
import type { Packet } from "../wire/packet.ts";
import { Company } from "./company.ts";
import { type Credentials, credentialsOf, refusalOf } from "./door.ts";
import type { Mesh, Peer } from "./mesh.ts";
import {
  handOver,
  handovers,
  hasSeat,
  rosterOf,
  type Seat,
  succession,
  supportOf,
} from "./roster.ts";
import { Watchdog } from "./watchdog.ts";

/** A spectator this near to the confirmed steps can take a seat without holding the others up. */
const CAUGHT_UP = 12;
const LONGEST_INBOX = 256;
const MOST_CLAIMS = 2048;
const MOST_SHUNS = 64;
/** In ms: a peer gets at most one snapshot in this time, and is probed after this hold-up. */
const SNAPSHOT_GAP = 1000;
const PROBE_AFTER = 250;

/** What a membership tells its session. */
export interface MembershipHooks extends Pick<Surroundings, "engine" | "settings" | "onConfirmed"> {
  onEnter(match: number): void;
  onRefused(reason: string): void;
  onError(error: unknown): void;
}

/**
 * Who is in the match. Its *host* gives and takes seats, and the next player takes over if the host
 * goes. Whoever is new, or finds that the others have gone on without it, is *adrift*: it asks a
 * host for a snapshot, watches until it has caught up, and is then given its seat.
 */
export class Membership {
  roster: Roster | undefined;
  match: Match | undefined;
  isAdrift = false;
  /** While a snapshot is being read. */
  opening: Promise<void> | undefined;
  readonly watchdog: Watchdog;
  readonly #company: Company;
  readonly #scene: Scene;
  readonly #credentials: Credentials;
  #life = drawLot();
  #isReady = false;
  #asked: { readonly peer: Peer; readonly at: number } | undefined;
  #adriftSince = 0;

  constructor(
    private readonly mesh: Mesh,
    private readonly hooks: MembershipHooks,
  ) {
    this.#scene = hooks.settings.scene;
    this.#credentials = credentialsOf(hooks.settings.game, this.#scene);
    this.watchdog = new Watchdog(mesh.transport, hooks.settings.timeout);
    this.#company = new Company(mesh, this.watchdog, hooks.settings.seats);
  }

  /** The other members who have seats. */
  get players(): Peer[] {
    return this.roster ? this.#company.seated(this.roster) : [];
  }

  /** Whether it is for this machine to start a match. */
  get canStart(): boolean {
    const { id, player } = this.mesh.transport.self;
    if (this.roster || this.isAdrift || !this.#company.isSeat(player)) return false;
    return this.#company.contenders().every((peer) => peer.id > id && !peer.status?.roster);
  }

  start(): void {
    const { engine, settings } = this.hooks;
    const seats = Array.from({ length: settings.seats }, (): Seat => null);
    seats[this.#self.player - 1] = { member: this.#self.id, life: this.#life };
    for (const peer of this.#company.contenders()) seats[peer.member.player - 1] = seatOf(peer);
    const seed = settings.seed ?? engine.simulation.options.seed;
    const start: MessageOf<"start"> = {
      type: "start",
      roster: { match: drawLot(), epoch: 1, host: this.#self.id, seats },
      seed: seed === undefined ? undefined : seed >>> 0,
      storage: settings.storage,
    };
    this.mesh.send(this.#company.greeted(), start);
    this.#begin(start);
  }

  onMessage(peer: Peer, message: Message | Foreign): void {
    if (message.type === "status" || message.type === "foreign") this.#greet(peer, message);
    // One that comes before the status was meant for an earlier connection, and counts as lost with it.
    else if (!peer.isGreeted) return;
    else if (message.type === "ask") peer.wantsSnapshot = true;
    else if (message.type === "hash" || message.type === "desync") {
      if (peer.claims.length < MOST_CLAIMS) peer.claims.push(message);
    } else if (peer.inbox.push(message) > LONGEST_INBOX) throw new Error("it is one of too many.");
  }

  onPacket(peer: Peer, packet: Packet, now: number): void {
    const { roster, match } = this;
    if (!roster || !match || !this.#isWith(peer)) return;
    if (packet.epoch !== roster.epoch || packet.host !== roster.host) return;
    peer.heardAt = this.watchdog.time;
    peer.link.hear(packet, now);
    const last = Math.min(packet.last, match.rollback.step + FURTHEST_AHEAD);
    this.#streamOf(peer)?.extend({ ...packet, last });
  }

  /** Acts on what has been heard, and on who has not been. */
  update(now: number): void {
    const { peers } = this.mesh;
    this.#tellStatus();
    this.watchdog.update(now, this.isAdrift ? undefined : this.match, peers);
    for (const peer of peers) {
      while (peer.inbox.length > 0 && !this.opening && this.#obey(peer, peer.inbox[0])) {
        peer.inbox.shift();
      }
      // One may come before the start, if another player heard of that sooner.
      if (!this.match && !this.isAdrift) continue;
      const counts = peer.claims.length > 0 && this.#isWith(peer) && this.#streamOf(peer);
      for (const claim of peer.claims.splice(0))
        if (counts) this.match?.referee.hear(peer.id, claim);
    }
    const { roster, match } = this;
    if (roster && match && !this.isAdrift && !match.referee.desync) this.#keepOrder(roster, match);
    if ((!this.roster || this.isAdrift) && !this.opening) this.#findMatch();
    this.#tellStatus();
  }

  /** Sends each peer the packet that is due. Spectators have nothing to tell each other. */
  speak(now: number): void {
    const { roster, match } = this;
    if (!roster || !match || this.isAdrift) return;
    const { inputs, player, rollback } = match;
    const standing = {
      roster,
      step: rollback.step,
      known: inputs.known,
      own: player === 0 ? undefined : inputs.of(player),
      isProbing: this.watchdog.heldUpFor > PROBE_AFTER,
    };
    for (const peer of this.#audience()) peer.link.speak(standing, this.#streamOf(peer), now);
  }

  get #self() {
    return this.mesh.transport.self;
  }

  #isWith(peer: Peer): boolean {
    return (
      !this.isAdrift && this.roster !== undefined && rosterOf(peer)?.match === this.roster.match
    );
  }

  /** The room says whose seat is whose, so a peer can give input for no other. */
  #streamOf({ id, member: { player } }: Peer) {
    return this.roster?.seats[player - 1]?.member === id
      ? this.match?.inputs.of(player)
      : undefined;
  }

  #audience(): Peer[] {
    const isSeated = this.match?.player !== 0;
    return this.#company
      .greeted()
      .filter((peer) => this.#streamOf(peer) || (isSeated && peer.link.known >= 0));
  }

  #greet(peer: Peer, status: MessageOf<"status"> | Foreign): void {
    peer.refusal = refusalOf(this.#credentials, status);
    peer.isGreeted = peer.refusal === undefined;
    if (status.type === "status") {
      if (status.life !== peer.status?.life) peer.link = peer.newLink();
      if (status.roster?.match !== peer.status?.roster?.match) peer.claims.length = 0;
      peer.status = status;
    }
    if (peer.refusal === undefined || this.roster) return;
    // Of two that differ, the newcomer goes. Nobody is sent away by one that others outrank.
    const isSenior = (other: Peer) =>
      this.#company.isSeat(other.member.player) &&
      (other.id < this.#self.id || other.status?.roster);
    if (!isSenior(peer) || this.mesh.peers.some((other) => other.isGreeted && isSenior(other)))
      return;
    this.#tellStatus();
    this.hooks.onRefused(peer.refusal);
  }

  #tellStatus(): void {
    const status: MessageOf<"status"> = {
      type: "status",
      ...this.#credentials,
      life: this.#life,
      roster: this.roster,
      holds: this.isAdrift && this.match ? Math.max(0, this.match.confirmed) : undefined,
      isReady: this.#isReady,
      shuns: [...this.mesh.shunned.keys()].slice(-MOST_SHUNS),
    };
    const text = JSON.stringify(status);
    for (const peer of this.mesh.peers) {
      if (peer.toldStatus === text || !this.mesh.transport.isConnected(peer.id)) continue;
      peer.toldStatus = text;
      this.mesh.send([peer], status);
    }
  }

  /** Gives false for a message whose time has not come. */
  #obey(peer: Peer, message: Message): boolean {
    const isAsked = this.isAdrift && this.#asked?.peer === peer;
    if (message.type === "tooLarge" && isAsked) {
      this.hooks.onRefused("The match has grown too large to be joined.");
    }
    if (!("roster" in message) || !message.roster || message.type === "status") return true;
    const { host, seats } = message.roster;
    const isSound = host === peer.id && seats[peer.member.player - 1]?.member === host;
    if (!isSound || seats.length !== this.hooks.settings.seats) {
      this.mesh.drop(peer, "It sent a roster that is not its to give.");
      peer.inbox.length = 0;
    } else if (message.type === "reseat") return this.#followHost(peer, message);
    else if (message.type === "welcome" && isAsked) this.opening = this.#open(message);
    else if (message.type === "start" && !this.roster && !this.isAdrift) this.#begin(message);
    return true;
  }

  #followHost(peer: Peer, { roster, formerHost, stretches = [] }: MessageOf<"reseat">): boolean {
    const { roster: former, match } = this;
    if (!former || !match || this.isAdrift || match.referee.desync) return true;
    const isNext = roster.match === former.match && roster.epoch === former.epoch + 1;
    if (!isNext || formerHost !== former.host || !hasSeat(former, peer.id)) return true;
    // A player cannot unseat the host by saying so.
    const isUsurper =
      peer.id !== former.host && !this.#company.gone(former, match).has(former.host);
    if (isUsurper && match.player !== 0) return false;
    const isUnseated = match.player !== 0 && this.#seatIn(roster) === 0;
    if (!isUnseated && handOver(former, roster, stretches, match.inputs, match.confirmed)) {
      this.#adopt(roster, match);
    } else if (!match.isOver) this.#castAdrift();
    return true;
  }

  #begin({ roster, seed, storage }: MessageOf<"start">): void {
    const inputs = new Inputs(roster.seats.length, 0);
    inputs.streams.forEach((stream, index) => {
      if (roster.seats[index]) stream.open(0);
      else stream.close();
    });
    this.#enter(roster, inputs, { scene: this.#scene, seed, storage });
  }

  async #open(welcome: MessageOf<"welcome">): Promise<void> {
    const { roster, step, hash, stretches = [], snapshot = new Uint8Array() } = welcome;
    const { live, simulation } = this.hooks.engine;
    const driver = live.match;
    const refuse = (cause: string) => this.hooks.onRefused(`The match cannot be joined: ${cause}`);
    const reading = readPeerState(snapshot, this.#scene, simulation.options);
    const world = await reading.catch((error) => refuse(messageOf(error)));
    this.opening = undefined;
    this.#asked = undefined;
    if (!world) return;
    if (live.match !== driver) return world.dispose();
    try {
      if (hashWorld(world) !== hash) {
        world.dispose();
        return refuse("its snapshot comes out differently here. Run tickloom verify.");
      }
      const inputs = new Inputs(roster.seats.length, step);
      for (const stretch of stretches) inputs.of(stretch.player)?.extend(stretch);
      for (const [index, seat] of roster.seats.entries()) {
        if (seat) inputs.streams[index].open(step);
      }
      for (const peer of this.mesh.peers) peer.link = peer.newLink();
      this.#enter(roster, inputs, { world, step });
    } catch (error) {
      this.hooks.onError(error);
    }
  }

  #enter(roster: Roster, inputs: Inputs, entrance: Entrance): void {
    const match = new Match(inputs, entrance, {
      ...this.hooks,
      othersKnown: () => this.#othersKnown(),
      announce: (claim) =>
        this.#seatIn(this.roster ?? roster) !== 0 && this.mesh.send(this.#audience(), claim),
    });
    this.match = match;
    this.roster = roster;
    this.isAdrift = false;
    // Before any hash, which a peer takes only from one that is in its match.
    this.#tellStatus();
    this.hooks.onEnter(roster.match);
    match.enter();
    this.#adopt(roster, match);
  }

  #adopt(roster: Roster, match: Match): void {
    this.roster = roster;
    this.watchdog.restart();
    for (const peer of this.mesh.peers) {
      peer.link.reseat();
      peer.heardAt = this.watchdog.time;
    }
    const player = this.#seatIn(roster);
    if (player !== match.player) match.sit(player);
  }

  #seatIn({ seats }: Roster): number {
    const { id, player } = this.#self;
    const seat = seats[player - 1];
    return seat?.member === id && seat.life === this.#life ? player : 0;
  }

  #othersKnown(): number {
    let known = Infinity;
    for (const seat of this.roster?.seats ?? []) {
      if (!seat || seat.member === this.#self.id) continue;
      known = Math.min(known, this.mesh.peer(seat.member)?.link.known ?? -1);
    }
    return known;
  }

  #keepOrder(roster: Roster, match: Match): void {
    const gone = this.#company.gone(roster, match);
    const staying = succession(roster).filter((member) => !gone.has(member));
    const isSeatedIn = (other: Roster) => this.#seatIn(other) !== 0;
    if (!match.isOver && this.#company.isLeftBehind(roster, match, staying.length, isSeatedIn))
      this.#castAdrift();
    else if (match.player === 0) this.#isReady ||= this.#hasCaughtUp(match);
    else if (staying[0] === this.#self.id && match.confirmed >= 0) this.#host(roster, match, gone);
  }

  #hasCaughtUp({ agreed, rollback }: Match): boolean {
    return (
      this.#company.isSeat(this.#self.player) && agreed >= 0 && agreed - rollback.step <= CAUGHT_UP
    );
  }

  #host(former: Roster, match: Match, gone: ReadonlySet<number>): void {
    const seats = former.seats.map((seat, index) => {
      if (seat) return gone.has(seat.member) ? null : seat;
      const peer = this.#company.contenders().find(({ member }) => member.player === index + 1);
      return peer && this.#company.maySit(peer, former) ? seatOf(peer) : null;
    });
    if (seats.some((seat, index) => seat !== former.seats[index]))
      this.#reseat(former, seats, match);
    for (const peer of this.#company.greeted()) {
      if (peer.wantsSnapshot && this.watchdog.time - peer.welcomedAt >= SNAPSHOT_GAP) {
        this.#welcome(peer, match);
      }
    }
  }

  #reseat(former: Roster, seats: Seat[], match: Match): void {
    const { inputs, confirmed, player } = match;
    const roster = { ...former, epoch: former.epoch + 1, host: this.#self.id, seats };
    const stretches = handovers(former, roster, inputs, confirmed, inputs.of(player).end);
    this.mesh.send(this.#company.greeted(), {
      type: "reseat",
      roster,
      formerHost: former.host,
      stretches,
    });
    handOver(former, roster, stretches, inputs, confirmed);
    this.#adopt(roster, match);
  }

  #welcome(peer: Peer, match: Match): void {
    const { inputs, confirmed: step } = match;
    const roster = this.roster as Roster;
    const stretches = roster.seats.map((_, index) => inputs.stretch(index + 1, step));
    const welcome = {
      type: "welcome",
      roster,
      step,
      stretches,
      ...match.confirmedState(),
    } as const;
    peer.wantsSnapshot = false;
    peer.welcomedAt = this.watchdog.time;
    if (!this.mesh.send([peer], welcome)) this.mesh.send([peer], { type: "tooLarge" });
  }

  #castAdrift(): void {
    this.isAdrift = true;
    this.#adriftSince = this.watchdog.time;
    this.#life = drawLot();
    this.#isReady = false;
    this.#asked = undefined;
    this.match?.sit(0);
  }

  #findMatch(): void {
    const { time } = this.watchdog;
    const { timeout, startWith } = this.hooks.settings;
    const { peers } = this.mesh;
    const [best] = this.#company
      .hosts()
      .sort(([, a], [, b]) => supportOf(b, peers) - supportOf(a, peers) || b.epoch - a.epoch);
    if (best) {
      if (!this.isAdrift) this.#castAdrift();
      const [peer] = best;
      if (this.#asked?.peer === peer && time - this.#asked.at < timeout) return;
      this.#asked = { peer, at: time };
      this.#tellStatus();
      this.mesh.send([peer], { type: "ask" });
      return;
    }
    this.#asked = undefined;
    if (!this.match) this.isAdrift = false;
    const isAwaited = (peer: Peer) =>
      this.#company.isSeat(peer.member.player) && !peer.isGreeted && !peer.refusal;
    if (peers.some(isAwaited) && time - this.#adriftSince < timeout) return;
    if (this.canStart && this.#company.contenders().length + 1 >= startWith) this.start();
    else if (this.roster && this.match && this.#company.isHeir(this.match))
      this.#resume(this.roster, this.match);
  }

  #resume(former: Roster, match: Match): void {
    const { id, player } = this.#self;
    const seats = former.seats.map((_, index) =>
      index + 1 === player ? { member: id, life: this.#life } : null,
    );
    for (const stream of match.inputs.streams) if (stream.isOpen) stream.close();
    match.inputs.of(player).open(match.rollback.step);
    this.isAdrift = false;
    this.#adopt({ ...former, epoch: former.epoch + 1, host: id, seats }, match);
  }
}

function seatOf({ id, status }: Peer): Seat {
  return { member: id, life: status?.life ?? 0 };
}

function drawLot(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}
