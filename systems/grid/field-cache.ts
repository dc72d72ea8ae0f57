/** Fields are kept for reuse up to this many bytes in all, and never fewer than 8. */
const MOST_BYTES = 64 * 1024 * 1024;
export const FEWEST_KEPT = 8;
const MOST_KEPT = 256;

/** Shares fields among all who ask for the same one, until the map changes. */
export class FieldCache<Field> {
  /** The least recently used first. */
  readonly #kept = new Map<string, Field>();
  readonly #room: number;
  #version = -1;

  constructor(bytesEach: number, most = MOST_KEPT) {
    this.#room = Math.min(most, Math.max(FEWEST_KEPT, MOST_BYTES / bytesEach));
  }

  /** `version` is the map's, and rises when it changes. */
  get(version: number, key: string, search: () => Field): Field {
    const kept = this.#kept;
    if (version !== this.#version) kept.clear();
    this.#version = version;
    const field = kept.get(key) ?? search();
    kept.delete(key);
    kept.set(key, field);
    if (kept.size > this.#room) kept.delete(kept.keys().next().value as string);
    return field;
  }
}
