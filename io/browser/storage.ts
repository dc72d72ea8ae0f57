import type { Io, Json, StorageChange } from "tickloom";
import { type Shelf, StorageItems, textOf, valueIn } from "./storage-items.ts";

/** The name that `createStorage` keeps a game's values under, and how it warns the player. */
export interface StorageOptions {
  /** Keeps this game's values apart from those of other games on the site. */
  readonly name: string;
  /** The name that the game had before. Its values are copied from there, once. */
  readonly formerName?: string;
  /** Tells the player that something could not be read or kept. Each message comes once. */
  readonly warn: (message: string) => void;
  /** A function, because a browser that blocks storage throws at the very name `localStorage`. */
  readonly shelf?: () => Shelf;
}

/** Keeps persistent keys in `localStorage`, an item each, so that damage to one spares the rest. */
export function createStorage(options: StorageOptions): Io {
  const { name, formerName, warn, shelf = () => localStorage } = options;
  const items = new StorageItems(name, shelf);
  /** Each value as this page last read or wrote it. */
  const seen = new Map<string, Json | undefined>();
  /** What the browser refused. It still outlives a restart. */
  const unsaved = new Map<string, Json | undefined>();
  /** Values that their key's schema refused. Each blocks its item until it has a backup. */
  const rejected = new Map<string, Json>();
  const told = new Set<string>();

  function tell(message: string): void {
    if (!told.has(message)) warn(message);
    told.add(message);
  }

  /** The old items stay, since another game may have shared their name. */
  function inherit(former: StorageItems): void {
    const keys = former.keys();
    // Without this mark, a key that the game unsets would come back.
    if (keys.length === 0 || items.get("", "inherited") !== undefined) return;
    const missing = keys.filter((key) => items.get(key) === undefined);
    try {
      for (const key of missing) items.set(key, former.get(key));
      items.set("", formerName, "inherited");
    } catch {
      for (const key of missing) if (!unsaved.has(key)) unsaved.set(key, valueIn(former.get(key)));
    }
  }

  function load(): void {
    if (formerName !== undefined) inherit(new StorageItems(formerName, shelf));
    seen.clear();
    for (const key of items.keys()) {
      const value = valueIn(items.get(key));
      if (value !== undefined) seen.set(key, value);
      else {
        tell(
          `The saved "${key}" is damaged or from a newer version, so the game starts without it.`,
        );
      }
    }
  }

  /** Merges the change with all that is kept, in the browser and for want of it. */
  function valueAfter({ key, value, merge }: StorageChange): Json | undefined {
    if (!merge || value === undefined) return value;
    let result = value;
    for (const kept of [unsaved.get(key), unlessBlocked(() => valueIn(items.get(key)))]) {
      if (kept === undefined) continue;
      const merged = merge(kept, result);
      if (merged === undefined) rejected.set(key, kept);
      else result = merged;
    }
    return result;
  }

  /** Whether the item has changed behind the page, or the world is not the one that wrote it. */
  function isUnseen(stored: Json, change: StorageChange): boolean {
    const { key } = change;
    const latest = (unsaved.has(key) ? unsaved : seen).get(key);
    const isForeign = !isSame(stored, seen.get(key));
    return isForeign || ("previous" in change && !isSame(change.previous, latest));
  }

  function save(change: StorageChange, value: Json | undefined): void {
    const { key } = change;
    const text = items.get(key);
    const stored = valueIn(text);
    const unreadable = (stored === undefined ? text : undefined) ?? textOf(rejected.get(key));
    if (unreadable !== undefined) {
      const copy = items.backUp(key, unreadable);
      tell(`The saved "${key}" could not be read. A copy is in local storage as "${copy}".`);
    }
    const isMerged = change.merge && value !== undefined;
    const livesOn = isMerged || isSame(stored, value) || isSame(stored, rejected.get(key));
    if (stored !== undefined && !livesOn && isUnseen(stored, change)) {
      const copy = items.keepReplaced(key, text as string);
      tell(
        `The saved "${key}" was from another tab or another run, and has been replaced. A copy is in local storage as "${copy}".`,
      );
    }
    rejected.delete(key);
    items.set(key, textOf(value));
    seen.set(key, value);
  }

  return {
    loadStorage() {
      unlessBlocked(load);
      return Object.fromEntries([...seen, ...unsaved]);
    },
    saveStorage(change) {
      const { key, unreadable } = change;
      if (unreadable !== undefined) rejected.set(key, unreadable);
      // Outside the `try`, since an error in the game's merge is not the browser's refusal.
      const value = valueAfter(change);
      try {
        save(change, value);
        unsaved.delete(key);
      } catch (error) {
        unsaved.set(key, value);
        const cause = (error as Error).name === "QuotaExceededError" ? "full" : "blocked";
        tell(`This browser's storage is ${cause}, so progress lasts only until the page closes.`);
      }
    },
  };
}

function isSame(one: Json | undefined, other: Json | undefined): boolean {
  return textOf(one) === textOf(other);
}

/** Blocked storage matters to the player only once the game has something to save. */
function unlessBlocked<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
