import type { Catalogue } from "../../runtime/definitions/catalogue.ts";
import { frozenJson, type Json } from "../../runtime/json.ts";
import { copyData, type StateData } from "../../runtime/state/state-data.ts";
import type { SavedState } from "../files/saved-state.ts";
import type { SavedStatePart } from "../files/state-parts.ts";
import { despawnFrom } from "./despawn.ts";
import { type Edits, move } from "./edits.ts";
import { describePartFields, editPartFields } from "./part-sheet.ts";
import { mapElements, type Sheet, takeSheets } from "./sheets.ts";

/** Edits the state in a file, which is whole again after `finish`. */
export class StateEditor implements Edits {
  readonly #sheets: Map<string, Sheet>;
  readonly #parts: Map<string, SavedStatePart>;
  readonly #storage: Map<string, Json>;
  readonly #despawned = new Set<number>();

  constructor(private readonly saved: SavedState) {
    this.#sheets = takeSheets(saved);
    this.#parts = new Map(saved.stateParts.map((part) => [part.name, part]));
    this.#storage = new Map(saved.globals.storage);
  }

  rename(from: string, to: string): void {
    move(this.#sheets, from, to);
    move(this.#parts, from, to);
  }

  remove(name: string): void {
    this.#sheets.delete(name);
    this.#parts.delete(name);
  }

  renameField(owner: string, from: string, to: string): void {
    this.#edit(owner, ({ columns }) => move(columns, from, to));
  }

  removeField(owner: string, field: string): void {
    this.#edit(owner, ({ columns }) => columns.delete(field));
  }

  convertField<Old>(owner: string, field: string, convert: (value: Old) => unknown): void {
    this.#edit(owner, ({ columns }) => {
      const old = columns.get(field)?.values();
      if (!old) return;
      const values = mapElements(old, (value) => given(convert(value as Old), owner, field));
      columns.set(field, { values: () => values });
    });
  }

  deriveField<Old extends object>(
    owner: string,
    field: string,
    derive: (values: Old) => unknown,
  ): void {
    this.#edit(owner, (sheet) => {
      const values = mapRows(sheet, (held: Old) => given(derive(held), owner, field));
      sheet.columns.set(field, { values: () => values });
    });
  }

  despawn<Old extends object>(component: string, which?: (values: Old) => boolean): void {
    const sheet = this.#sheets.get(component);
    if (!sheet) return;
    if (!sheet.ids) throw new Error(`despawn takes a component, which "${component}" is not.`);
    const goes = which && mapRows(sheet, which);
    for (const [row, id] of sheet.ids.entries()) if (!goes || goes[row]) this.#despawned.add(id);
  }

  renameKey(from: string, to: string): void {
    move(this.#storage, from, to);
  }

  convertKey<Old>(name: string, convert: (value: Old) => Json | undefined): void {
    if (!this.#storage.has(name)) return;
    const value = convert(this.#storage.get(name) as Old);
    if (value === undefined) this.#storage.delete(name);
    else this.#storage.set(name, frozenJson(value, `The value for "${name}"`));
  }

  convertPart<Old>(name: string, convert: (saved: Old) => unknown): void {
    const part = this.#parts.get(name);
    if (!part) return;
    const data = convert(part.data as Old) as StateData;
    this.#parts.set(name, { ...part, data: copyData(data, `The state part "${name}"`) });
  }

  finish(catalogue: Catalogue): void {
    const { saved } = this;
    for (const [name, sheet] of this.#sheets) sheet.putBack(name, catalogue);
    if (this.#despawned.size > 0) despawnFrom(saved, this.#despawned, catalogue);
    // Those of one tick fire in the order in which they were set.
    saved.globals.timers.pending.sort((a, b) => a.handle - b.handle);
    saved.globals.storage = [...this.#storage];
    // Parts are restored in order of name.
    saved.stateParts = [...this.#parts]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, part]) => {
        const today = catalogue.stateParts.find((known) => known.name === name);
        return { ...part, name, fields: describePartFields(part, today?.fields) };
      });
  }

  #edit(owner: string, edit: (sheet: Omit<Sheet, "putBack">) => void): void {
    const sheet = this.#sheets.get(owner);
    const part = this.#parts.get(owner);
    if (sheet) edit(sheet);
    else if (part) this.#parts.set(owner, editPartFields(part, edit));
  }
}

/** Calls `map` with the fields of each row. */
function mapRows<Old, Result>(
  { columns, length }: Omit<Sheet, "putBack">,
  map: (values: Old) => Result,
): Result[] {
  const old = [...columns].map(([key, column]) => [key, column.values()] as const);
  return Array.from({ length }, (_, row) =>
    map(Object.fromEntries(old.map(([key, column]) => [key, column[row]])) as Old),
  );
}

/** A missing `return` must not pass for the default. */
function given(value: unknown, owner: string, field: string): unknown {
  if (value !== undefined) return value;
  throw new Error(`the function for ${owner}.${field} gave nothing.`);
}
