/** Tells its listeners that something has changed. */
export class Signal {
  readonly #listeners = new Set<() => void>();

  /** Gives its undoing. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  send(): void {
    for (const listener of [...this.#listeners]) listener();
  }
}
