import { isList } from "./column.ts";
import type { Store } from "./store.ts";

/** Views are kept in pages, so that one with a high id needs no room for those below it. */
const PAGE_BITS = 10;
const PAGE_SIZE = 1 << PAGE_BITS;

/** What `world.get` gives. */
export abstract class View {
  /** A plain copy. */
  abstract toJSON(): object;
}

/**
 * Gives objects whose properties read and write one entity's fields in `store`. The properties are
 * the object's own, so that a spread copies them. That is slow to set up, so each id's view is kept.
 */
export function viewMaker(store: Store, beforeWrite: (id: number) => void): (id: number) => object {
  const { columns } = store;

  class FieldView implements View {
    static readonly #accessors = columns.map((column) => ({
      enumerable: !column.field.hidden,
      get: isList(column)
        ? function (this: FieldView): unknown {
            return column.viewOf(this.#id, beforeWrite);
          }
        : function (this: FieldView): unknown {
            return column.read(this.#id);
          },
      set(this: FieldView, value: unknown): void {
        beforeWrite(this.#id);
        column.write(this.#id, value);
      },
    }));

    readonly #id: number;

    constructor(id: number) {
      this.#id = id;
      for (let index = 0; index < columns.length; index++) {
        Object.defineProperty(this, columns[index].key, FieldView.#accessors[index]);
      }
    }

    toJSON(): object {
      return store.read(this.#id);
    }
  }
  // Only a write to a name that is no field gets this far up the chain, and `column` throws for it.
  const refuseUnknown = (_: object, key: PropertyKey) => Boolean(store.column(String(key)));
  const base = new Proxy(Object.create(View.prototype), { set: refuseUnknown });
  Object.setPrototypeOf(FieldView.prototype, base);

  const pages: (FieldView | undefined)[][] = [];
  return (id) => {
    pages[id >>> PAGE_BITS] ??= new Array(PAGE_SIZE);
    const page = pages[id >>> PAGE_BITS];
    page[id % PAGE_SIZE] ??= new FieldView(id);
    return page[id % PAGE_SIZE] as FieldView;
  };
}
