import { type Io, type Json, z } from "tickloom";
import { Layout, type LayoutName } from "./layout.ts";

const Stored = z.record(z.string(), z.array(z.string()));

/** Every layout of one game. Each is one key of `storage`, read once and written at each change. */
export class Layouts {
  readonly #layouts = new Map<string, Layout>();
  /** What was kept and could not be used. It gets a backup before it is replaced. */
  readonly #unreadable = new Map<string, Json>();

  constructor(private readonly storage: Io) {
    for (const [name, value] of Object.entries(storage.loadStorage?.() ?? {})) {
      const layout = new Layout(name as LayoutName, Stored.safeParse(value).data);
      const isSound =
        Stored.safeParse(value).success &&
        Object.values(layout.changes).every((controls) =>
          controls.every((it) => layout.offers(it)),
        );
      if (isSound) this.#layouts.set(name, layout);
      else if (value !== undefined) this.#unreadable.set(name, value);
    }
  }

  get(name: LayoutName): Layout {
    const layout = this.#layouts.get(name) ?? new Layout(name);
    this.#layouts.set(name, layout);
    return layout;
  }

  set(layout: Layout): void {
    const { name: key, changes } = layout;
    const value = Object.keys(changes).length > 0 ? changes : undefined;
    this.#layouts.set(key, layout);
    this.storage.saveStorage?.({ key, value, unreadable: this.#unreadable.get(key) });
    this.#unreadable.delete(key);
  }
}
