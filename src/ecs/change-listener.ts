/** Hears of the ids that may have changed in a store or a column. */
export interface ChangeListener {
  /** A write may still be under way, so values are to be read later, and not in this call. */
  note(id: number): void;
  /** The whole world was replaced. The listener hears nothing more until it listens again. */
  reset(): void;
}

export function tell(listeners: readonly ChangeListener[], id: number): void {
  for (let index = 0; index < listeners.length; index++) listeners[index].note(id);
}
