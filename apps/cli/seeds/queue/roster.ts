import { counted, harmless, tell } from "../../output.ts";
import { Answer, readMessage } from "./protocol.ts";

/** Calls that a worker may miss before it counts as gone. */
const MOST_MISSED = 3;
const MOST_LISTED = 10_000;

/** The workers that answer a sweep's calls. */
export class Roster {
  readonly #workers = new Map<string, Answer & { readonly heard: number }>();
  #calls = 0;
  #isMissing = false;

  constructor(private readonly address: string) {}

  get threads(): number {
    return this.#willing().reduce((sum, { threads }) => sum + threads, 0);
  }

  /** For the progress bar. */
  describe(): string {
    const { length } = this.#willing();
    return length === 0
      ? "no worker"
      : `${counted(length, "worker")}, ${counted(this.threads, "thread")}`;
  }

  hear(message: string): void {
    const answer = readMessage(Answer, message);
    if (!answer) return;
    const { worker, refusal } = answer;
    const before = this.#workers.get(worker);
    if (!before && this.#workers.size === MOST_LISTED) return;
    this.#workers.set(worker, { ...answer, heard: this.#calls });
    if (refusal !== undefined && refusal !== before?.refusal) {
      tell(harmless(`warning: the worker ${worker} refuses this sweep: ${refusal}`));
    }
    if (this.#isMissing && answer.threads > 0) {
      this.#isMissing = false;
      tell(harmless(`The worker ${worker} has joined.`));
    }
  }

  /** Counted in calls and not in time, so that nobody is missed while the server is away. */
  noteCall(): void {
    this.#calls++;
    for (const [name, { heard }] of this.#workers) {
      if (this.#calls - heard > MOST_MISSED) this.#workers.delete(name);
    }
    if (this.#calls < MOST_MISSED || this.#isMissing || this.#willing().length > 0) return;
    this.#isMissing = true;
    const who =
      this.#workers.size > 0 ? "No worker has this copy of the game" : "No worker is there";
    tell(
      `${who}. Waiting for one: in the game's folder, start tickloom worker --queue ${this.address}`,
    );
  }

  #willing(): Answer[] {
    return [...this.#workers.values()].filter(({ refusal }) => refusal === undefined);
  }
}
