import type { Io, Json } from "tickloom";
import * as z from "zod/mini";

const VERSION = 1;
const Item = z.object({ version: z.literal(VERSION), value: z.json() });

type Shelf = Pick<Storage, "getItem" | "setItem" | "removeItem" | "key" | "length">;

export interface StorageOptions {
  /** Keeps this game's values apart from those of other games on the site. */
  readonly name: string;
  /** Tells the player that something could not be read or kept. Each message comes once. */
  readonly warn: (message: string) => void;
  /** A function, because a browser that blocks storage throws at the very name `localStorage`. */
  readonly shelf?: () => Shelf;
}

/** Keeps persistent keys in `localStorage`, an item each, so that damage to one spares the rest. */
export function createStorage({ name, warn, shelf = () => localStorage }: StorageOptions): Io {
  const prefix = `tickloom:${encodeURIComponent(name)}:`;
  /** What the browser refused. It still outlives a restart. */
  const unsaved = new Map<string, Json | undefined>();
  /** Values that their key's schema refused. Each blocks its item until it has a backup. */
  const rejected = new Map<string, string>();
  const told = new Set<string>();

  function tell(message: string): void {
    if (!told.has(message)) warn(message);
    told.add(message);
  }

  function* load(): Generator<[string, Json]> {
    const items = Array.from({ length: shelf().length }, (_, index) => shelf().key(index) ?? "");
    for (const item of items.filter((item) => item.startsWith(prefix))) {
      const key = item.slice(prefix.length);
      const value = valueIn(shelf().getItem(item));
      if (value !== undefined) yield [key, value];
      else
        tell(
          `The saved "${key}" is damaged or from a newer version, so the game starts without it.`,
        );
    }
  }

  function save(key: string, value: Json | undefined): void {
    const old = shelf().getItem(prefix + key);
    const unreadable = old !== null && valueIn(old) === undefined ? old : rejected.get(key);
    if (unreadable !== undefined) backUp(key, unreadable);
    rejected.delete(key);
    if (value === undefined) shelf().removeItem(prefix + key);
    else shelf().setItem(prefix + key, textOf(value));
  }

  /** Never over an earlier backup, and never the same text twice. */
  function backUp(key: string, text: string): void {
    const slot = (number: number) => `backup-${number}:${prefix}${key}`;
    let number = 1;
    while ((shelf().getItem(slot(number)) ?? text) !== text) number++;
    shelf().setItem(slot(number), text);
    tell(`The saved "${key}" could not be read. A copy is in local storage as "${slot(number)}".`);
  }

  return {
    loadStorage() {
      let kept: [string, Json][] = [];
      try {
        kept = [...load()];
      } catch {
        // Blocked. That matters to the player only once the game has something to save.
      }
      return Object.fromEntries([...kept, ...unsaved]);
    },
    saveStorage({ key, value, unreadable }) {
      if (unreadable !== undefined) rejected.set(key, textOf(unreadable));
      try {
        save(key, value);
        unsaved.delete(key);
      } catch (error) {
        unsaved.set(key, value);
        const cause = (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
        tell(`This browser's storage is ${cause}, so progress lasts only until the page closes.`);
      }
    },
  };
}

function textOf(value: Json): string {
  return JSON.stringify({ version: VERSION, value });
}

function valueIn(text: string | null): Json | undefined {
  try {
    return Item.parse(JSON.parse(text ?? "")).value;
  } catch {
    return undefined;
  }
}
