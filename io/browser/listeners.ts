/** A view's callbacks. One that throws is reported and dropped, and the game plays on. */
export class Listeners<Args extends unknown[]> {
  readonly #all = new Set<(...args: Args) => void>();

  constructor(private readonly report: (error: unknown) => void) {}

  add(listener: (...args: Args) => void): () => void {
    this.#all.add(listener);
    return () => this.#all.delete(listener);
  }

  call(...args: Args): void {
    for (const listener of this.#all) {
      try {
        listener(...args);
      } catch (error) {
        this.#all.delete(listener);
        this.report(error);
      }
    }
  }

  clear(): void {
    this.#all.clear();
  }
}
