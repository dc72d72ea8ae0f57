import type { Table } from "../ecs/table.ts";
import type { Draft } from "./draft.ts";
import { isObject } from "./problems.ts";

/** What scene keys have been told that the finished scene will have. */
export class Guesses {
  /** By table, and then by name. Entities have no table. */
  readonly #answers = new Map<Table | undefined, Map<string, boolean>>();

  guess(name: string, table: Table | undefined): boolean {
    const answers = this.#answers.get(table) ?? new Map<string, boolean>();
    this.#answers.set(table, answers);
    if (!answers.has(name)) answers.set(name, true);
    return answers.get(name) === true;
  }

  /** Learns from a draft whose keys have all been expanded. Gives whether any guess was wrong. */
  correctBy({ tables, entities }: Draft): boolean {
    let wasWrong = false;
    for (const [table, answers] of this.#answers) {
      const names = table
        ? tables.get(table.name)
        : new Set(entities.values.map((entry) => isObject(entry) && entry.name));
      for (const name of answers.keys()) {
        if (names?.has(name)) continue;
        answers.set(name, false);
        wasWrong = true;
      }
    }
    return wasWrong;
  }
}
