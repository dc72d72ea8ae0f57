import { FURTHEST_AHEAD } from "../match/inputs.ts";
import type { Match } from "../match/match.ts";
import type { Foreign, Message, MessageOf, Roster } from "../wire/messages.ts";
import type { Packet } from "../wire/packet.ts";
import { refusalOf } from "./door.ts";
import { Following } from "./following.ts";
import { Hosting } from "./hosting.ts";
import { LocalMember, type MembershipHooks } from "./local-member.ts";
import type { Mesh, Peer } from "./mesh.ts";
import { succession } from "./roster.ts";

/** A spectator this near to the confirmed steps can take a seat without holding the others up. */
const CAUGHT_UP = 12;
const LONGEST_INBOX = 256;
const MOST_CLAIMS = 2048;
/** In ms: the peers are probed after this hold-up. */
const PROBE_AFTER = 250;

/**
 * Who is in the match. Its *host* gives and takes seats, and the next player takes over if the host
 * goes. Whoever is new, or finds that the others have gone on without it, is *adrift*: it asks a
 * host for a snapshot, watches until it has caught up, and is then given its seat.
 *
 * This hears the peers, and decides whether this machine hosts or follows.
 */
export class Membership {
  readonly local: LocalMember;
  readonly hosting: Hosting;
  readonly following: Following;

  constructor(mesh: Mesh, hooks: MembershipHooks) {
    this.local = new LocalMember(mesh, hooks);
    this.hosting = new Hosting(this.local);
    this.following = new Following(this.local);
  }

  /** The other members who have seats. */
  get players(): Peer[] {
    const { roster, company } = this.local;
    return roster ? company.seated(roster) : [];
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
    const { local } = this;
    const { roster, match } = local;
    if (!roster || !match || !local.isWith(peer)) return;
    if (packet.epoch !== roster.epoch || packet.host !== roster.host) return;
    peer.heardAt = local.watchdog.time;
    peer.link.hear(packet, now);
    const last = Math.min(packet.last, match.rollback.step + FURTHEST_AHEAD);
    local.streamOf(peer)?.extend({ ...packet, last });
  }

  /** Acts on what has been heard, and on who has not been. */
  update(now: number): void {
    const { local, following } = this;
    const { peers } = local.mesh;
    local.tellStatus();
    local.watchdog.update(now, local.isAdrift ? undefined : local.match, peers);
    for (const peer of peers) {
      following.readInbox(peer);
      this.#hearClaims(peer);
    }
    const { roster, match } = local;
    if (roster && match && !local.isAdrift && !match.referee.desync) this.#keepOrder(roster, match);
    if ((!local.roster || local.isAdrift) && !following.opening) this.#findMatch();
    local.tellStatus();
  }

  /** Sends each peer the packet that is due. */
  speak(now: number): void {
    const { local } = this;
    const { roster, match } = local;
    if (!roster || !match || local.isAdrift) return;
    const { inputs, player, rollback } = match;
    const standing = {
      roster,
      step: rollback.step,
      known: inputs.known,
      own: player === 0 ? undefined : inputs.of(player),
      isProbing: local.watchdog.heldUpFor > PROBE_AFTER,
    };
    for (const peer of local.audience()) peer.link.speak(standing, local.streamOf(peer), now);
  }

  #greet(peer: Peer, status: MessageOf<"status"> | Foreign): void {
    const { credentials, roster, company, self, mesh, hooks } = this.local;
    peer.refusal = refusalOf(credentials, status);
    peer.isGreeted = peer.refusal === undefined;
    if (status.type === "status") {
      if (status.life !== peer.status?.life) peer.link = peer.newLink();
      if (status.roster?.match !== peer.status?.roster?.match) peer.claims.length = 0;
      peer.status = status;
    }
    if (peer.refusal === undefined || roster) return;
    // Of two that differ, the newcomer goes. Nobody is sent away by one that others outrank.
    const isSenior = (other: Peer) =>
      company.isSeat(other.member.player) && (other.id < self.id || other.status?.roster);
    if (!isSenior(peer) || mesh.peers.some((other) => other.isGreeted && isSenior(other))) return;
    this.local.tellStatus();
    hooks.onRefused(peer.refusal);
  }

  #hearClaims(peer: Peer): void {
    const { local } = this;
    // One may come before the start, if another player heard of that sooner.
    if (peer.claims.length === 0 || (!local.match && !local.isAdrift)) return;
    const counts = local.isWith(peer) && local.streamOf(peer);
    for (const claim of peer.claims.splice(0))
      if (counts) local.match?.referee.hear(peer.id, claim);
  }

  #keepOrder(roster: Roster, match: Match): void {
    const { local } = this;
    const gone = local.company.gone(roster, match);
    const staying = succession(roster).filter((member) => !gone.has(member));
    const isSeatedIn = (other: Roster) => local.seatIn(other) !== 0;
    if (!match.isOver && local.company.isLeftBehind(roster, match, staying.length, isSeatedIn))
      this.following.castAdrift();
    else if (match.player === 0) local.isReady ||= this.#hasCaughtUp(match);
    else if (staying[0] === local.self.id && match.confirmed >= 0)
      this.hosting.update(roster, match, gone);
  }

  #hasCaughtUp({ agreed, rollback }: Match): boolean {
    const { company, self } = this.local;
    return company.isSeat(self.player) && agreed >= 0 && agreed - rollback.step <= CAUGHT_UP;
  }

  /** Joins the match that another hosts. Failing that, it may start one, or take up its last. */
  #findMatch(): void {
    const { local, hosting, following } = this;
    if (following.askToJoin()) return;
    const { roster, match, company, mesh, watchdog } = local;
    const { timeout, startWith } = local.hooks.settings;
    if (!match) local.isAdrift = false;
    const isAwaited = (peer: Peer) =>
      company.isSeat(peer.member.player) && !peer.isGreeted && !peer.refusal;
    if (mesh.peers.some(isAwaited) && watchdog.time - following.adriftSince < timeout) return;
    if (hosting.canStart && company.contenders().length + 1 >= startWith) hosting.start();
    else if (roster && match && company.isHeir(match)) hosting.resume(roster, match);
  }
}
