import type { Json } from "tickloom";

/** The promise of a game's next ending. */
export class Outcome {
  readonly promise: Promise<Json>;
  isSettled = false;
  #resolve: (outcome: Json) => void = () => {};
  #reject: (error: unknown) => void = () => {};

  constructor() {
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    // The game shows its own errors, so a page need not wait for this.
    this.promise.catch(() => {});
  }

  resolve(outcome: Json): void {
    this.isSettled = true;
    this.#resolve(outcome);
  }

  reject(error: unknown): void {
    this.isSettled = true;
    this.#reject(error);
  }
}
