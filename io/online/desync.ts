/** Where two machines' worlds parted. */
export interface Desync {
  /** The first tick that is known to differ. */
  readonly tick: number;
  /** The last tick that is known to have been the same. */
  readonly after: number;
  /** The id of a member whose world is not this one's. */
  readonly peer: number;
}
