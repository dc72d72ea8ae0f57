import type { Match } from "../match/match.ts";
import type { Transport } from "../transport.ts";
import type { Peer } from "./mesh.ts";

/** Finds the players that a match has waited for too long. */
export class Watchdog {
  /** In ms. It counts only time in which this machine was awake and online, and so could have heard. */
  time = 0;
  #lastNow: number | undefined;
  #progress = { agreed: -1, at: 0 };

  constructor(
    private readonly transport: Transport,
    private readonly timeout: number,
  ) {}

  /** For how long the match has been held up by another player. */
  get heldUpFor(): number {
    return this.time - this.#progress.at;
  }

  update(now: number, match: Match | undefined, peers: readonly Peer[]): void {
    const elapsed = Math.max(0, Math.min(now - (this.#lastNow ?? now), this.timeout / 4));
    this.#lastNow = now;
    if (this.transport.isOnline !== false) this.time += elapsed;
    for (const peer of peers) {
      if (peer.connectedAt === 0 || this.transport.isConnected(peer.id))
        peer.connectedAt = this.time;
    }
    const agreed = match?.agreed ?? -1;
    if (agreed > this.#progress.agreed || !match || !isHeldUp(match, agreed)) this.restart(agreed);
  }

  restart(agreed = -1): void {
    this.#progress = { agreed, at: this.time };
  }

  /**
   * Which of the other `players` to go on without. Those that have fallen silent are to blame, or else
   * those that are furthest behind. The host gets to judge the second kind first.
   */
  overdue(match: Match, players: readonly Peer[], isHost: boolean): Peer[] {
    const { time, timeout, heldUpFor } = this;
    const cutOff = players.filter(({ connectedAt }) => time - connectedAt >= timeout);
    if (cutOff.length > 0 || heldUpFor < timeout) return cutOff;
    const silent = players.filter(({ heardAt }) => time - heardAt >= timeout / 2);
    if (silent.length > 0 || heldUpFor < (isHost ? 1 : 2) * timeout) return silent;
    const { inputs, agreed } = match;
    const late = players.filter(({ member }) => inputs.of(member.player)?.end <= agreed);
    return late.length > 0 ? late : players.filter(({ link }) => link.known <= agreed);
  }
}

function isHeldUp({ player, isOver, inputs, rollback }: Match, agreed: number): boolean {
  return player !== 0 && !isOver && agreed < Math.min(inputs.of(player).end, rollback.step + 1);
}
