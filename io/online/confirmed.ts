import type { EmittedEvent, World } from "tickloom";
import type { Match } from "./match/match.ts";
import type { Rerun } from "./match/rerun.ts";

/** Tells listeners what no rollback can change: the events of confirmed ticks, and the world after them. */
export class ConfirmedFeed {
  readonly eventListeners = new Set<(event: EmittedEvent) => void>();
  readonly worldListeners = new Set<(world: World) => void>();
  /** A second world, which runs only while somebody listens. */
  #follower: { readonly match: Match; readonly rerun: Rerun } | undefined;
  /** The moment that the world's listeners were last shown. */
  #seen: string | undefined;

  tell(events: readonly EmittedEvent[]): void {
    for (const listener of this.eventListeners) events.forEach(listener);
  }

  /** Shows the confirmed world, if it has moved on and no command of this machine's is under way. */
  show(match: Match): void {
    if (this.worldListeners.size === 0 || this.#follower?.match !== match) this.stop();
    if (this.worldListeners.size === 0 || match.confirmed < 0 || match.referee.desync) return;
    this.#follower ??= { match, rerun: match.rerun() };
    const { world } = this.#follower.rerun.runTo(match.confirmed);
    const moment = `${world.tick} ${match.player}`;
    if (moment === this.#seen || match.hasCommandsUnderWay) return;
    this.#seen = moment;
    // A listener may leave the match, which frees the world.
    for (const listener of [...this.worldListeners]) if (this.#follower) listener(world);
  }

  /** The next `show` counts as news, as a new listener needs. */
  repeat(): void {
    this.#seen = undefined;
  }

  stop(): void {
    this.#follower?.rerun.dispose();
    this.#follower = undefined;
    this.repeat();
  }
}
