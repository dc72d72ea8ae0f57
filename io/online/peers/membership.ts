import { hashWorld, messageOf, readPeerState, type Scene } from "tickloom";
import { Inputs, KEPT_STEPS } from "../match/inputs.ts";
import { type Entrance, Match, type Surroundings } from "../match/match.ts";
import type { Foreign, Message, MessageOf, Roster } from "../wire/messages.ts";
import type { Packet } from "../wire/packet.ts";
import { type Credentials, credentialsOf, refusalOf } from "./door.ts";
import type { Mesh, Peer } from "./mesh.ts";
import {
  handOver,
  handovers,
  hasSeat,
  isSameLine,
  rosterOf,
  type Seat,
  succession,
  supportOf,
  yieldsTo,
} from "./roster.ts";
import { Watchdog } from "./watchdog.ts";

/** Input from further ahead is left for later. A spectator that is further behind takes a snapshot. */
const FURTHEST_AHEAD = KEPT_STEPS / 2;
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
  }

  /** The other members who have seats. */
  get players(): Peer[] {
    return this.roster?.seats.flatMap((seat) => (seat && this.mesh.peer(seat.member)) ?? []) ?? [];
  }

  /** Whether it is for this machine to start a match. */
  get canStart(): boolean {
    const { id, player } = this.mesh.transport.self;
    if (this.roster || this.isAdrift || !this.#isSeat(player)) return false;
    return this.#contenders().every((peer) => peer.id > id && !peer.status?.roster);
  }

  start(): void {
    const { engine, settings } = this.hooks;
    const seats = Array.from({ length: settings.seats }, (): Seat => null);
    seats[this.#self.player - 1] = { member: this.#self.id, life: this.#life };
    for (const peer of this.#contenders()) seats[peer.member.player - 1] = seatOf(peer);
    const seed = settings.seed ?? engine.simulation.options.seed;
    const start: MessageOf<"start"> = {
      type: "start",
      roster: { match: drawLot(), epoch: 1, host: this.#self.id, seats },
      seed: seed === undefined ? undefined : seed >>> 0,
      storage: settings.storage ?? {},
    };
    this.mesh.send(this.#greeted(), start);
    this.#begin(start);
  }

  onMessage(peer: Peer, message: Message | Foreign): void {
    if (message.type === "status" || message.type === "foreign") this.#greet(peer, message);
    else if (peer.refusal) return;
    else if (!peer.isGreeted) throw new Error("it came before its sender's status.");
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

  #isSeat(player: number): boolean {
    return player >= 1 && player <= this.hooks.settings.seats;
  }

  /** Those that have sent their status over the present connection, and have been sent this one's. */
  #greeted(): Peer[] {
    return this.mesh.peers.filter(({ isGreeted, toldStatus }) => isGreeted && toldStatus !== "");
  }

  /** The peers that could play. */
  #contenders(): Peer[] {
    return this.#greeted().filter(({ member }) => this.#isSeat(member.player));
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
    return this.#greeted().filter(
      (peer) => this.#streamOf(peer) || (isSeated && peer.link.known >= 0),
    );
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
      this.#isSeat(other.member.player) && (other.id < this.#self.id || other.status?.roster);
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
    else if (message.type === "welcome" && isAsked) this.opening = this.#open(peer, message);
    else if (message.type === "start" && !this.roster && !this.isAdrift) this.#begin(message);
    return true;
  }

  #followHost(peer: Peer, { roster, formerHost, stretches = [] }: MessageOf<"reseat">): boolean {
    const { roster: former, match } = this;
    if (!former || !match || this.isAdrift || match.referee.desync) return true;
    const isNext = roster.match === former.match && roster.epoch === former.epoch + 1;
    if (!isNext || formerHost !== former.host || !hasSeat(former, peer.id)) return true;
    // A player cannot unseat the host by saying so.
    const isUsurper = peer.id !== former.host && !this.#gone(former, match).has(former.host);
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

  async #open(host: Peer, welcome: MessageOf<"welcome">): Promise<void> {
    const { roster, step, hash, stretches = [], snapshot = new Uint8Array() } = welcome;
    const { engine } = this.hooks;
    const driver = engine.live.match;
    const world = await readPeerState(snapshot, this.#scene, engine.simulation.options).catch(
      (error) =>
        this.mesh.drop(host, `It sent a snapshot that cannot be used: ${messageOf(error)}`),
    );
    this.opening = undefined;
    this.#asked = undefined;
    if (!world) return;
    if (engine.live.match !== driver || !this.isAdrift) return world.dispose();
    try {
      if (hashWorld(world) !== hash) {
        world.dispose();
        return this.hooks.onRefused(
          "The match cannot be joined, since its snapshot comes out differently here. Run tickloom verify.",
        );
      }
      const inputs = new Inputs(roster.seats.length, step);
      for (const stretch of stretches) inputs.of(stretch.player)?.extend(stretch);
      for (const [index, seat] of roster.seats.entries())
        if (seat) inputs.streams[index].open(step);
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

  /** The seated members that the match cannot go on with. */
  #gone(roster: Roster, match: Match): Set<number> {
    const { players } = this;
    const overdue = this.watchdog.overdue(match, players, roster.host === this.#self.id);
    const gone = new Set(overdue.map(({ id }) => id));
    for (const seat of roster.seats) {
      if (!seat || seat.member === this.#self.id) continue;
      const peer = this.mesh.peer(seat.member);
      const theirs = peer && rosterOf(peer);
      const hasDefected =
        theirs && (theirs.match !== roster.match || !hasSeat(theirs, roster.host));
      if (!peer || hasDefected || (peer.status?.life ?? seat.life) !== seat.life)
        gone.add(seat.member);
    }
    for (const { id, status } of players) {
      if (gone.has(id)) continue;
      for (const other of status?.shuns ?? []) {
        if (other !== roster.host && other !== this.#self.id && hasSeat(roster, other))
          gone.add(other);
      }
    }
    return gone;
  }

  #keepOrder(roster: Roster, match: Match): void {
    const gone = this.#gone(roster, match);
    const staying = succession(roster).filter((member) => !gone.has(member));
    if (!match.isOver && this.#isLeftBehind(roster, match, staying.length)) this.#castAdrift();
    else if (match.player === 0) this.#isReady ||= this.#hasCaughtUp(match);
    else if (staying[0] === this.#self.id && match.confirmed >= 0) this.#host(roster, match, gone);
  }

  #hasCaughtUp({ agreed, rollback }: Match): boolean {
    return this.#isSeat(this.#self.player) && agreed >= 0 && agreed - rollback.step <= CAUGHT_UP;
  }

  /** After a split, the larger part of a match goes on, and the other comes back to it. */
  #isLeftBehind(roster: Roster, match: Match, support: number): boolean {
    const lag = (peer: Peer) => (peer.link.known < 0 ? 0 : peer.link.end - match.rollback.step);
    const isLagging = () => this.players.every((peer) => lag(peer) > FURTHEST_AHEAD);
    if (match.player === 0 && (support === 0 || isLagging())) return true;
    return this.#hosts().some(([, theirs]) => {
      if (isSameLine(theirs, roster)) return theirs.epoch > roster.epoch;
      if (theirs.match === roster.match && this.#seatIn(theirs) !== 0) return false;
      const lead = supportOf(theirs, this.mesh.peers) - support;
      return lead > 0 || (lead === 0 && yieldsTo(roster, theirs));
    });
  }

  #hosts(): (readonly [Peer, Roster])[] {
    return this.#contenders().flatMap((peer) => {
      const roster = rosterOf(peer);
      return roster?.host === peer.id ? [[peer, roster] as const] : [];
    });
  }

  #host(former: Roster, match: Match, gone: ReadonlySet<number>): void {
    const seats = former.seats.map((seat, index) => {
      if (seat) return gone.has(seat.member) ? null : seat;
      const peer = this.#contenders().find(({ member }) => member.player === index + 1);
      return peer && this.#maySit(peer, former) ? seatOf(peer) : null;
    });
    if (seats.some((seat, index) => seat !== former.seats[index]))
      this.#reseat(former, seats, match);
    for (const peer of this.#greeted()) {
      if (peer.wantsSnapshot && this.watchdog.time - peer.welcomedAt >= SNAPSHOT_GAP) {
        this.#welcome(peer, match);
      }
    }
  }

  #maySit(peer: Peer, roster: Roster): boolean {
    const theirs = rosterOf(peer);
    const isAtOdds = (other: Peer) =>
      other.status?.shuns.includes(peer.id) || peer.status?.shuns.includes(other.id);
    const isCurrent = isSameLine(theirs, roster) && theirs?.epoch === roster.epoch;
    return isCurrent && peer.status?.isReady === true && !this.players.some(isAtOdds);
  }

  #reseat(former: Roster, seats: Seat[], match: Match): void {
    const { inputs, confirmed, player } = match;
    const roster = { ...former, epoch: former.epoch + 1, host: this.#self.id, seats };
    const stretches = handovers(former, roster, inputs, confirmed, inputs.of(player).end);
    this.mesh.send(this.#greeted(), { type: "reseat", roster, formerHost: former.host, stretches });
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
    const [best] = this.#hosts().sort(
      ([, a], [, b]) => supportOf(b, peers) - supportOf(a, peers) || b.epoch - a.epoch,
    );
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
      this.#isSeat(peer.member.player) && !peer.isGreeted && !peer.refusal;
    if (peers.some(isAwaited) && time - this.#adriftSince < timeout) return;
    if (this.canStart && this.#contenders().length + 1 >= startWith) this.start();
    else if (this.roster && this.match && this.#isHeir(this.match))
      this.#resume(this.roster, this.match);
  }

  /** When nobody is left in a match, the player who had got furthest in it takes it up again. */
  #isHeir({ confirmed }: Match): boolean {
    const { id, player } = this.#self;
    const outranks = (peer: Peer) => {
      const theirs = rosterOf(peer);
      const holds = peer.status?.holds ?? -1;
      if (theirs) return hasSeat(theirs, peer.id);
      return holds > confirmed || (holds === confirmed && peer.id < id);
    };
    return this.#isSeat(player) && confirmed >= 0 && !this.#contenders().some(outranks);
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
