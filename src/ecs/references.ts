import { type ChangeListener, tell } from "./change-listener.ts";

/** Ids fit in 24 bits, which leaves 29 of a double's 53 for the serial. */
export const ID_LIMIT = 0x100_0000;
export const SERIAL_LIMIT = 0x2000_0000;

/** An id with the serial of its present owner, in one number that no later owner will match. */
export function referenceTo(serials: Uint32Array, id: number): number {
  const serial = serials[id];
  return serial ? serial * ID_LIMIT + id : 0;
}

/** The id behind a reference, or 0 once that entity is gone. */
export function targetOf(serials: Uint32Array, reference: number): number {
  if (reference === 0) return 0;
  const id = reference & (ID_LIMIT - 1);
  return serials[id] * ID_LIMIT + id === reference ? id : 0;
}

/** The column of an `entity` field. */
export class References {
  readonly #references: Float64Array;
  readonly #serials: Uint32Array;
  readonly #listeners: readonly ChangeListener[];
  readonly #width: number;

  /** @internal `width` is the number of elements for each id. */
  constructor(
    references: Float64Array,
    serials: Uint32Array,
    listeners: readonly ChangeListener[] = [],
    width = 1,
  ) {
    this.#listeners = listeners;
    this.#width = width;
    this.#references = references;
    this.#serials = serials;
  }

  /** The target's id, or 0 if there is none or it has been despawned. */
  get(index: number): number {
    // `targetOf`, written out: a reference that a call takes or gives is garbage unless V8 inlines it.
    const reference = this.#references[index];
    if (reference === 0) return 0;
    const id = reference & (ID_LIMIT - 1);
    return this.#serials[id] * ID_LIMIT + id === reference ? id : 0;
  }

  /** For a `despawnWith` field: whether its target has gone, so that its holder will as the tick ends. */
  hasLapsed(index: number): boolean {
    return this.#references[index] !== 0 && this.get(index) === 0;
  }

  set(index: number, target: number): void {
    // `referenceTo`, written out for the same reason.
    const serial = this.#serials[target];
    this.#references[index] = serial ? serial * ID_LIMIT + target : 0;
    if (this.#listeners.length > 0) tell(this.#listeners, Math.floor(index / this.#width));
  }
}
