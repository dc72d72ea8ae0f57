import { hashWorld, saveGame } from "tickloom";
import type { Desync } from "../desync.ts";
import { LONGEST_TRACE, type MessageOf } from "../wire/messages.ts";
import type { Ending } from "./history.ts";
import type { Rerun } from "./rerun.ts";
import type { Mark } from "./rollback.ts";

/** A peer that sends no hashes does not keep snapshots alive for longer. */
const LONGEST_DOUBT = 600;

type Claim = MessageOf<"hash" | "desync">;

/** The state after a step, as this machine's dispute over it has it. */
interface Moment {
  readonly tick: number;
  readonly hash: string;
}

interface Dispute {
  /** The last state that the two agreed on, and the one in doubt. */
  readonly base: Required<Mark>;
  readonly found: Required<Mark> | undefined;
  readonly step: number;
  /** Each step after the base, run again. */
  readonly moments: readonly Moment[];
  /** Whether that ended as it did in play. If not, only `found` says what happened. */
  readonly isRepeatable: boolean;
}

/** Compares the hashes of confirmed steps with the players', and keeps the evidence if they differ. */
export class Referee {
  desync: Desync | undefined;
  /** This machine's, from the last that every player agreed with. */
  readonly #checkpoints: Required<Mark>[] = [];
  /** By member: the hashes that have yet to be compared, and the last step that was. */
  readonly #peers = new Map<number, { claims: Claim[]; agreed: number; latest: number }>();
  #dispute: Dispute | undefined;
  /** The step of `desync.tick`. */
  #parting = 0;

  constructor(
    private readonly rerun: (from: Mark) => Rerun,
    private readonly announce: (claim: Claim) => void,
  ) {}

  add(checkpoint: Required<Mark>): void {
    this.#checkpoints.push(checkpoint);
    this.announce({ type: "hash", step: checkpoint.step, hash: checkpoint.hash });
  }

  hear(member: number, claim: Claim): void {
    const peer = this.#peers.get(member) ?? { claims: [], agreed: -1, latest: -1 };
    this.#peers.set(member, peer);
    const isNews = claim.type === "desync" || claim.step > peer.latest;
    if (isNews && peer.claims.length < 2 * LONGEST_TRACE) peer.claims.push(claim);
    peer.latest = Math.max(peer.latest, claim.step);
  }

  /** Checks what `players`, the other seated members, have claimed of steps up to `confirmed`. */
  judge(confirmed: number, players: readonly number[]): void {
    let settled = confirmed;
    for (const member of this.#peers.keys()) {
      if (!players.includes(member) && !this.#dispute) this.#peers.delete(member);
    }
    for (const member of players) {
      const peer = this.#peers.get(member);
      while (
        peer &&
        peer.claims.length > 0 &&
        (this.#dispute || peer.claims[0].step <= confirmed)
      ) {
        const claim = peer.claims.shift() as Claim;
        if (!this.#dispute && this.#agrees(claim)) peer.agreed = claim.step;
        else this.#contest(member, claim, peer.agreed);
      }
      settled = Math.min(settled, peer?.agreed ?? -1);
    }
    const checkpoints = this.#checkpoints;
    const oldest = Math.max(settled, confirmed - LONGEST_DOUBT);
    while (checkpoints.length > 1 && checkpoints[1].step <= oldest) checkpoints.shift();
  }

  /** After a desync: how this machine's recording ends. */
  evidence(): Ending | undefined {
    if (!this.#dispute) return undefined;
    const { base, found, isRepeatable } = this.#dispute;
    return this.rerun(found && !isRepeatable ? found : base).lend((rerun) => {
      const engine = rerun.runTo(this.#parting);
      return { tick: engine.tick, hash: hashWorld(engine.world), state: saveGame(engine) };
    });
  }

  /** Equal worlds are hashed at the same steps. One from before the first that is kept cannot be checked. */
  #agrees({ step, hash }: Claim): boolean {
    const checkpoints = this.#checkpoints;
    if (checkpoints.length === 0 || step < checkpoints[0].step) return true;
    return checkpoints.find((checkpoint) => checkpoint.step === step)?.hash === hash;
  }

  #contest(member: number, claim: Claim, agreed: number): void {
    this.#dispute ??= this.#open(member, claim.step, agreed);
    const { step, moments, isRepeatable, base } = this.#dispute;
    if (claim.type !== "desync" || claim.step !== step || !isRepeatable) return;
    const theirs = (index: number) => claim.trace[claim.trace.length - moments.length + index];
    const first = moments.findIndex(({ hash }, index) => hash !== (theirs(index) ?? hash));
    const parting = base.step + first + 1;
    if (first < 0 || parting > this.#parting) return;
    this.#parting = parting;
    const after = theirs(first - 1) ? moments[first - 1]?.tick : undefined;
    this.desync = { tick: moments[first].tick, after: after ?? base.snapshot.tick, peer: member };
  }

  #open(peer: number, step: number, agreed: number): Dispute {
    const checkpoints = this.#checkpoints;
    const base = checkpoints.findLast((each) => each.step <= agreed) ?? checkpoints[0];
    const found = checkpoints.find((each) => each.step === step);
    const moments = this.#retrace(base, step);
    const last = moments.at(-1) ?? { tick: base.snapshot.tick, hash: base.hash };
    const isRepeatable =
      moments.length === step - base.step && (!found || found.hash === last.hash);
    this.#parting = found ? step : base.step + moments.length;
    this.desync = { tick: found?.snapshot.tick ?? last.tick, after: base.snapshot.tick, peer };
    const trace = isRepeatable ? moments.slice(-LONGEST_TRACE).map(({ hash }) => hash) : [];
    this.announce({ type: "desync", step, hash: found?.hash ?? last.hash, trace });
    return { base, found, step, moments, isRepeatable };
  }

  #retrace(base: Mark, last: number): Moment[] {
    const moments: Moment[] = [];
    try {
      this.rerun(base).lend((rerun) => {
        while (rerun.step < last) {
          const { world } = rerun.runTo(rerun.step + 1);
          moments.push({ tick: world.tick, hash: hashWorld(world) });
        }
      });
    } catch {
      // A game that breaks the state rule may fail where it did not before. The trace ends there.
    }
    return moments;
  }
}
