import { type InputStream, Inputs } from "../match/inputs.ts";
import { type Entrance, Match, type Surroundings } from "../match/match.ts";
import type { Member } from "../transport.ts";
import type { MessageOf, Roster } from "../wire/messages.ts";
import { Company } from "./company.ts";
import { type Credentials, credentialsOf } from "./door.ts";
import type { Mesh, Peer } from "./mesh.ts";
import { drawLot, rosterOf } from "./roster.ts";
import { StatusSender } from "./status.ts";
import { Watchdog } from "./watchdog.ts";

/** What a membership tells its session. */
export interface MembershipHooks extends Pick<Surroundings, "engine" | "settings" | "onConfirmed"> {
  onEnter(match: number): void;
  onRefused(reason: string): void;
  onError(error: unknown): void;
}

/** This machine's own place in a match, whether it hosts or follows. */
export class LocalMember {
  roster: Roster | undefined;
  match: Match | undefined;
  /** It is new, or the others have gone on without it, and it needs a snapshot. */
  isAdrift = false;
  /** Drawn anew each time that it loses its place. */
  life = drawLot();
  /** It has caught up, and would take its seat. */
  isReady = false;
  readonly credentials: Credentials;
  readonly watchdog: Watchdog;
  readonly company: Company;
  readonly #status: StatusSender;

  constructor(
    readonly mesh: Mesh,
    readonly hooks: MembershipHooks,
  ) {
    const { game, scene, timeout, seats } = hooks.settings;
    this.credentials = credentialsOf(game, scene);
    this.watchdog = new Watchdog(mesh.transport, timeout);
    this.company = new Company(mesh, this.watchdog, seats);
    this.#status = new StatusSender(mesh, this.credentials);
  }

  get self(): Member {
    return this.mesh.transport.self;
  }

  /** The player that a roster makes this machine, or 0. */
  seatIn({ seats }: Roster): number {
    const { id, player } = this.self;
    const seat = seats[player - 1];
    return seat?.member === id && seat.life === this.life ? player : 0;
  }

  /** Whether the two are in one match. */
  isWith(peer: Peer): boolean {
    return (
      !this.isAdrift && this.roster !== undefined && rosterOf(peer)?.match === this.roster.match
    );
  }

  /** The room says whose seat is whose, so a peer can give input for no other. */
  streamOf({ id, member: { player } }: Peer): InputStream | undefined {
    return this.roster?.seats[player - 1]?.member === id
      ? this.match?.inputs.of(player)
      : undefined;
  }

  /** Who is sent packets and hashes. Spectators have nothing to tell each other. */
  audience(): Peer[] {
    const isSeated = this.match?.player !== 0;
    return this.company
      .greeted()
      .filter((peer) => this.streamOf(peer) || (isSeated && peer.link.known >= 0));
  }

  tellStatus(): void {
    const { life, roster, isReady, isAdrift, match } = this;
    const holds = isAdrift && match ? Math.max(0, match.confirmed) : undefined;
    this.#status.send({ life, roster, holds, isReady });
  }

  /** Enters a match at its start. */
  begin({ roster, seed, storage }: MessageOf<"start">): void {
    const inputs = new Inputs(roster.seats.length, 0);
    inputs.streams.forEach((stream, index) => {
      if (roster.seats[index]) stream.open(0);
      else stream.close();
    });
    this.enter(roster, inputs, { scene: this.hooks.settings.scene, seed, storage });
  }

  enter(roster: Roster, inputs: Inputs, entrance: Entrance): void {
    const match = new Match(inputs, entrance, {
      ...this.hooks,
      othersKnown: () => this.#othersKnown(),
      announce: (claim) =>
        this.seatIn(this.roster ?? roster) !== 0 && this.mesh.send(this.audience(), claim),
    });
    this.match = match;
    this.roster = roster;
    this.isAdrift = false;
    // Before any hash, which a peer takes only from one that is in its match.
    this.tellStatus();
    this.hooks.onEnter(roster.match);
    match.enter();
    this.adopt(roster, match);
  }

  /** Plays on under a new roster. */
  adopt(roster: Roster, match: Match): void {
    this.roster = roster;
    this.watchdog.restart();
    for (const peer of this.mesh.peers) {
      peer.link.reseat();
      peer.heardAt = this.watchdog.time;
    }
    const player = this.seatIn(roster);
    if (player !== match.player) match.sit(player);
  }

  #othersKnown(): number {
    let known = Infinity;
    for (const seat of this.roster?.seats ?? []) {
      if (!seat || seat.member === this.self.id) continue;
      known = Math.min(known, this.mesh.peer(seat.member)?.link.known ?? -1);
    }
    return known;
  }
}
