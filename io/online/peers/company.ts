import { FURTHEST_AHEAD } from "../match/inputs.ts";
import type { Match } from "../match/match.ts";
import type { Roster } from "../wire/messages.ts";
import type { Mesh, Peer } from "./mesh.ts";
import { hasSeat, isSameLine, rosterOf, supportOf, yieldsTo } from "./roster.ts";
import type { Watchdog } from "./watchdog.ts";

/** What this machine makes of the others in its room, from their statuses. It changes nothing. */
export class Company {
  constructor(
    private readonly mesh: Mesh,
    private readonly watchdog: Watchdog,
    private readonly seats: number,
  ) {}

  /** The peers to which a roster gives seats. */
  seated({ seats }: Roster): Peer[] {
    return seats.flatMap((seat) => (seat && this.mesh.peer(seat.member)) ?? []);
  }

  isSeat(player: number): boolean {
    return player >= 1 && player <= this.seats;
  }

  /** Those that have sent their status over the present connection, and have been sent this one's. */
  greeted(): Peer[] {
    return this.mesh.peers.filter(({ isGreeted, toldStatus }) => isGreeted && toldStatus !== "");
  }

  /** The peers that could play. */
  contenders(): Peer[] {
    return this.greeted().filter(({ member }) => this.isSeat(member.player));
  }

  /** Each peer that hosts a match, with its roster. */
  hosts(): (readonly [Peer, Roster])[] {
    return this.contenders().flatMap((peer) => {
      const roster = rosterOf(peer);
      return roster?.host === peer.id ? [[peer, roster] as const] : [];
    });
  }

  /** The seated members that the match cannot go on with. */
  gone(roster: Roster, match: Match): Set<number> {
    const players = this.seated(roster);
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

  /** After a split, the larger part of a match goes on, and the other comes back to it. */
  isLeftBehind(
    roster: Roster,
    match: Match,
    support: number,
    isSeatedIn: (roster: Roster) => boolean,
  ): boolean {
    const lag = (peer: Peer) => (peer.link.known < 0 ? 0 : peer.link.end - match.rollback.step);
    const isLagging = () => this.seated(roster).every((peer) => lag(peer) > FURTHEST_AHEAD);
    if (match.player === 0 && (support === 0 || isLagging())) return true;
    return this.hosts().some(([, theirs]) => {
      if (isSameLine(theirs, roster)) return theirs.epoch > roster.epoch;
      if (theirs.match === roster.match && isSeatedIn(theirs)) return false;
      const lead = supportOf(theirs, this.mesh.peers) - support;
      return lead > 0 || (lead === 0 && yieldsTo(roster, theirs));
    });
  }

  maySit(peer: Peer, roster: Roster): boolean {
    const theirs = rosterOf(peer);
    const isAtOdds = (other: Peer) =>
      other.status?.shuns.includes(peer.id) || peer.status?.shuns.includes(other.id);
    const isCurrent = isSameLine(theirs, roster) && theirs?.epoch === roster.epoch;
    return isCurrent && peer.status?.isReady === true && !this.seated(roster).some(isAtOdds);
  }

  /** When nobody is left in a match, the player who had got furthest in it takes it up again. */
  isHeir({ confirmed }: Match): boolean {
    const { id, player } = this.#self;
    const outranks = (peer: Peer) => {
      const theirs = rosterOf(peer);
      const holds = peer.status?.holds ?? -1;
      if (theirs) return hasSeat(theirs, peer.id);
      return holds > confirmed || (holds === confirmed && peer.id < id);
    };
    return this.isSeat(player) && confirmed >= 0 && !this.contenders().some(outranks);
  }

  get #self() {
    return this.mesh.transport.self;
  }
}
