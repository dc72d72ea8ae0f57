import type { Store } from "./store.ts";

const ID = Symbol("id");

interface View {
  readonly [ID]: number;
}

/** Makes objects whose properties read and write one entity's fields in `store`. */
export function viewMaker(store: Store, beforeWrite: (id: number) => void): (id: number) => object {
  class FieldView implements View {
    readonly [ID]: number;

    constructor(id: number) {
      this[ID] = id;
    }

    toJSON(): object {
      return store.read(this[ID]);
    }
  }
  for (const column of store.columns) {
    Object.defineProperty(FieldView.prototype, column.key, {
      enumerable: !column.field.hidden,
      get(this: View): unknown {
        return column.read(this[ID]);
      },
      set(this: View, value: unknown): void {
        beforeWrite(this[ID]);
        column.write(this[ID], value);
      },
    });
  }
  return (id) => new FieldView(id);
}
