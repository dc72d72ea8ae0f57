import type { Json } from "tickloom";
import * as z from "zod/mini";

const VERSION = 1;
const Item = z.object({ version: z.literal(VERSION), value: z.json() });
/** Two tabs may replace each other's value in every tick, which must not fill the storage. */
const MOST_REPLACED = 3;

export type Shelf = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

/** One game's items in `localStorage`, by key, as text. Any call may throw, as the browser does. */
export class StorageItems {
  readonly #prefix: string;

  constructor(
    name: string,
    private readonly shelf: () => Shelf,
  ) {
    this.#prefix = `tickloom:${encodeURIComponent(name)}:`;
  }

  keys(): string[] {
    const shelf = this.shelf();
    return Array.from({ length: shelf.length }, (_, index) => shelf.key(index) ?? "")
      .filter((item) => item.startsWith(this.#prefix))
      .map((item) => item.slice(this.#prefix.length));
  }

  /** `label` names an item beside the key's own, such as a backup. */
  get(key: string, label?: string): string | undefined {
    return this.shelf().getItem(this.#nameOf(key, label)) ?? undefined;
  }

  /** Gives the item's name. */
  set(key: string, text: string | undefined, label?: string): string {
    const item = this.#nameOf(key, label);
    if (text === undefined) this.shelf().removeItem(item);
    else this.shelf().setItem(item, text);
    return item;
  }

  /** Never over an earlier backup, and never the same text twice. Gives the copy's name. */
  backUp(key: string, text: string): string {
    let number = 1;
    while ((this.get(key, `backup-${number}`) ?? text) !== text) number++;
    return this.set(key, text, `backup-${number}`);
  }

  /** Keeps the latest few, with the newest first. Gives the copy's name. */
  keepReplaced(key: string, text: string): string {
    const slots = Array.from({ length: MOST_REPLACED }, (_, index) => `replaced-${index + 1}`);
    const texts = [...new Set([text, ...slots.flatMap((slot) => this.get(key, slot) ?? [])])];
    // From the oldest, so that running out of room loses none but that one.
    for (let index = Math.min(texts.length, MOST_REPLACED) - 1; index > 0; index--) {
      this.set(key, texts[index], slots[index]);
    }
    return this.set(key, text, slots[0]);
  }

  #nameOf(key: string, label: string | undefined): string {
    return `${label ? `${label}:` : ""}${this.#prefix}${key}`;
  }
}

export function textOf(value: Json | undefined): string | undefined {
  return value === undefined ? undefined : JSON.stringify({ version: VERSION, value });
}

/** Undefined for an item that is missing, damaged or from a newer version. */
export function valueIn(text: string | undefined): Json | undefined {
  try {
    const item = JSON.parse(text ?? "");
    // The parsed copy would lack a key named `__proto__`.
    return Item.safeParse(item).success ? item.value : undefined;
  } catch {
    return undefined;
  }
}
