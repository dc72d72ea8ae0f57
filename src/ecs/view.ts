import { type Column, isList } from "./column.ts";
import type { Stored } from "./definitions.ts";
import type { ListStorage } from "./list-storage.ts";
import type { Store } from "./store.ts";

/** Views are kept in pages, so that one with a high id needs no room for those below it. */
const PAGE_BITS = 10;
const PAGE_SIZE = 1 << PAGE_BITS;

/** What `world.get` gives. */
export abstract class View {
  // Hidden, but not private: V8 finds a private field slowly in code that meets many classes.
  declare readonly $id: number;
  declare readonly $columns: readonly Column[];
  declare readonly $views: Views;

  /** A plain copy. */
  toJSON(): object {
    return this.$views.store.read(this.$id);
  }
}

/** One store's views. A view is slow to set up, so each id's is kept. */
export class Views {
  readonly #pages: (View | undefined)[][];

  constructor(
    readonly store: Store,
    readonly beforeWrite: (id: number) => void,
  ) {
    this.#pages = new Array(Math.ceil((store.members.words.length * 32) / PAGE_SIZE));
  }

  of(id: number): View {
    return this.#pages[id >>> PAGE_BITS]?.[id % PAGE_SIZE] ?? this.#make(id);
  }

  #make(id: number): View {
    const { store } = this;
    if (!makers.has(store.definition)) makers.set(store.definition, makerFor(store.columns));
    const view = (makers.get(store.definition) as Maker)(this, id);
    this.#pages[id >>> PAGE_BITS] ??= new Array(1 + (id % PAGE_SIZE));
    this.#pages[id >>> PAGE_BITS][id % PAGE_SIZE] = view;
    return view;
  }
}

type Maker = (views: Views, id: number) => View;

/** Every world's views of a definition are of one class, so code that is fast in one is fast in all. */
const makers = new WeakMap<Stored, Maker>();

/** The fields are each view's own properties, so that a spread copies them. */
function makerFor(columns: readonly Column[]): Maker {
  const keys = columns.map(({ key }) => key);
  const accessors = columns.map((column, index) =>
    accessorOf(index, isList(column), !column.field.hidden),
  );
  return makerOf(keys, accessors);
}

/** Apart from `makerFor`, so that it keeps no world's columns alive. */
function makerOf(keys: readonly string[], accessors: readonly PropertyDescriptor[]): Maker {
  class FieldView extends View {}
  // Only a write to a name that is no field gets this far up the chain, and `column` throws for it.
  const refuseUnknown = (_: object, key: PropertyKey, __: unknown, view: View) =>
    Boolean(view.$views.store.column(String(key)));
  const base = new Proxy(Object.create(View.prototype), { set: refuseUnknown });
  Object.setPrototypeOf(FieldView.prototype, base);

  return (views, id) => {
    const view = new FieldView();
    Object.defineProperty(view, "$id", { value: id });
    Object.defineProperty(view, "$columns", { value: views.store.columns });
    Object.defineProperty(view, "$views", { value: views });
    for (let index = 0; index < keys.length; index++) {
      Object.defineProperty(view, keys[index], accessors[index]);
    }
    return view;
  };
}

function accessorOf(index: number, isAList: boolean, enumerable: boolean): PropertyDescriptor {
  return {
    enumerable,
    get: isAList
      ? function (this: View): unknown {
          return (this.$columns[index] as ListStorage).viewOf(this.$id, this.$views.beforeWrite);
        }
      : function (this: View): unknown {
          return this.$columns[index].read(this.$id);
        },
    set(this: View, value: unknown): void {
      const id = this.$id;
      this.$views.beforeWrite(id);
      this.$columns[index].write(id, value);
    },
  };
}
