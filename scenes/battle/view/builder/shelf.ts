import type { Io } from "tickloom";
import { type Trainer, Trainers } from "tickloom/components/battle";
import { createStorage } from "tickloom/io/browser";

const NAME = "battle-teams";

export const BLANK: Trainer = { name: "", team: [] };

export function isSame(one: Trainer | undefined, other: Trainer | undefined): boolean {
  return JSON.stringify(one && plain(one)) === JSON.stringify(other && plain(other));
}

function plain({ name, team }: Trainer) {
  return { name, team: team.map(({ species, moves }) => ({ species, moves: [...moves] })) };
}

/** Keys sort by age. */
export function newKey(): string {
  return `team-${Date.now()}-${Math.random().toString(36).slice(2, 6)}`;
}

/**
 * The player's teams, unfinished ones included. They are outside the world, so no rewind undoes an
 * edit, and each is an item of its own, so damage to one spares the rest. It sends "change" after
 * each edit, be it in this tab or in another.
 */
export class Shelf extends EventTarget {
  teams: ReadonlyMap<string, Trainer> = new Map();
  /** The edits that the browser has refused to store. Each later edit tries them again. */
  readonly unsaved = new Map<string, Trainer | undefined>();
  /** What was deleted while this page has been open, the latest last. */
  readonly deleted: (readonly [key: string, trainer: Trainer])[] = [];
  // A storage gives back what it failed to store, so only a second one tells what is really there.
  readonly #writer = createStorage({ name: NAME, warn: () => {} });
  readonly #reader: Io;
  readonly #unreadable = new Set<string>();

  constructor(
    private readonly warn: (message: string) => void,
    signal: AbortSignal,
  ) {
    super();
    this.#reader = createStorage({ name: NAME, warn });
    this.#read();
    // A page that comes back from the browser's cache has missed the storage events.
    for (const type of ["storage", "pageshow"]) {
      addEventListener(type, () => this.#followOtherTabs(), { signal });
    }
  }

  /** Gives the team's key. If the shelf has the very same team, that one will do. */
  add(trainer: Trainer): string {
    const key = [...this.teams].find(([, kept]) => isSame(kept, trainer))?.[0] ?? newKey();
    this.keep(key, trainer);
    return key;
  }

  /** Undefined takes the team away. */
  keep(key: string, trainer: Trainer | undefined): void {
    this.unsaved.set(key, trainer);
    for (const [key, trainer] of this.unsaved) {
      this.#writer.saveStorage?.({ key, value: trainer && plain(trainer) });
    }
    this.#read();
    this.#announce();
  }

  delete(key: string): void {
    const trainer = this.teams.get(key);
    if (trainer) this.deleted.push([key, trainer]);
    this.keep(key, undefined);
  }

  undoDelete(): void {
    const latest = this.deleted.pop();
    if (latest) this.keep(...latest);
  }

  forgetDeleted(): void {
    this.deleted.length = 0;
    this.#announce();
  }

  #announce(): void {
    this.dispatchEvent(new Event("change"));
  }

  #followOtherTabs(): void {
    const before = JSON.stringify([...this.teams]);
    this.#read();
    if (JSON.stringify([...this.teams]) !== before) this.#announce();
  }

  #read(): void {
    // So that it does not take what this page has seen for another tab's unseen work.
    this.#writer.loadStorage?.();
    const teams = this.#stored();
    for (const [key, trainer] of this.unsaved) {
      if (isSame(teams.get(key), trainer)) this.unsaved.delete(key);
      else teams.set(key, trainer ?? BLANK);
    }
    const worthShowing = [...teams].filter(([, trainer]) => !isSame(trainer, BLANK));
    this.teams = new Map(worthShowing.sort(([a], [b]) => a.localeCompare(b)));
  }

  #stored(): Map<string, Trainer> {
    const teams = new Map<string, Trainer>();
    for (const [key, value] of Object.entries(this.#reader.loadStorage?.() ?? {})) {
      const { data } = Trainers.row.safeParse(value);
      if (data) teams.set(key, data);
      else if (!this.#unreadable.has(key)) {
        this.#unreadable.add(key);
        this.warn(`The saved "${key}" is not a team, and has been left as it is.`);
      }
    }
    return teams;
  }
}
