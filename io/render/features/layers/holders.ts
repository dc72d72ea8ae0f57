import {
  type Component,
  Disabled,
  type IdList,
  Or,
  type QueryTerm,
  type ValueChanges,
  type World,
} from "tickloom";

/** Follows who has a component, and some of its fields. A disabled parent counts like any other. */
export class Holders {
  /** By id, 1 for a holder. */
  readonly has: Uint8Array;
  readonly #changes: ValueChanges;
  readonly #disabledOrNot: QueryTerm;

  constructor(
    private readonly world: World,
    private readonly component: Component,
    ...fields: string[]
  ) {
    this.has = new Uint8Array(world.idLimit);
    this.#disabledOrNot = Or(component, Disabled);
    this.#changes = world.trackValues([[component, ...fields]], this.#disabledOrNot);
  }

  /** In ascending order. */
  get ids(): IdList {
    return this.world.query(this.component, this.#disabledOrNot);
  }

  /** Gives whether any entity that `matters` may have changed since the last call. */
  catchUp(matters: (id: number) => boolean = () => true): boolean {
    let hasChanged = false;
    this.#changes.catchUp((id, matches) => {
      this.has[id] = matches ? 1 : 0;
      hasChanged ||= matters(id);
    });
    return hasChanged;
  }
}
