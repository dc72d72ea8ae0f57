/** Well short of where a JavaScript engine's stack ends, and the same on all, so that runs agree. */
const DEEPEST_CALL = 512;

/** Lets listeners set each other off in a chain of any length, on a stack of bounded depth. */
export class Nesting {
  #depth = 0;
  readonly #postponed: (() => void)[] = [];
  #isCatchingUp = false;

  /** If so, work that would call another listener has to be postponed. */
  get isFull(): boolean {
    return this.#depth === DEEPEST_CALL;
  }

  /** `work` is done as soon as the running listener has returned. */
  postpone(work: () => void): void {
    this.#postponed.push(work);
  }

  call(listener: (id: number) => void, id: number): void {
    this.#depth++;
    try {
      listener(id);
    } catch (thrown) {
      this.#postponed.length = 0;
      throw thrown;
    } finally {
      this.#depth--;
    }
    if (this.#postponed.length > 0 && !this.#isCatchingUp) this.#catchUp();
  }

  #catchUp(): void {
    this.#isCatchingUp = true;
    try {
      // The list grows under the loop, which is what turns the recursion into iteration.
      for (const work of this.#postponed) work();
    } finally {
      this.#postponed.length = 0;
      this.#isCatchingUp = false;
    }
  }
}
