import { type Trainer, Trainers } from "tickloom/components/battle";
import { createStorage } from "tickloom/io/browser";

/**
 * The player's teams, unfinished ones included. They are outside the world, so no rewind undoes an
 * edit, and each is an item of its own, so damage to one or a second tab spares the rest.
 */
export class Shelf {
  readonly teams = new Map<string, Trainer>();
  readonly #storage: ReturnType<typeof createStorage>;

  constructor(warn: (message: string) => void) {
    this.#storage = createStorage({ name: "battle-teams", warn });
    const kept = Object.entries(this.#storage.loadStorage?.() ?? {});
    for (const [key, value] of kept.sort(([a], [b]) => a.localeCompare(b))) {
      const { data } = Trainers.row.safeParse(value);
      if (data) this.teams.set(key, data);
      else warn(`The saved "${key}" is not a team, and has been left as it is.`);
    }
  }

  /** Gives the new team's key. Keys sort by age. */
  add(trainer: Trainer): string {
    const key = `team-${Date.now()}-${Math.random().toString(36).slice(2, 6)}`;
    this.keep(key, trainer);
    return key;
  }

  keep(key: string, { name, team }: Trainer): void {
    const value = {
      name,
      team: team.map(({ species, moves }) => ({ species, moves: [...moves] })),
    };
    this.teams.set(key, value);
    this.#storage.saveStorage?.({ key, value });
  }

  remove(key: string): void {
    this.teams.delete(key);
    this.#storage.saveStorage?.({ key, value: undefined });
  }
}
