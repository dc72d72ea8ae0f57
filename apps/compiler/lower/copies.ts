// A record has no address once it is compiled, so a choice between records copies one. JavaScript
// shares it instead. The two agree unless one is changed and another is read afterwards.
import { type At, refuse, written } from "../refusal.ts";
import type { Structure } from "./values.ts";

/** A point in the code. */
export interface Moment {
  readonly time: number;
  /** The loops around it. */
  readonly loops: readonly symbol[];
}

interface Access extends Moment {
  readonly key: string;
  readonly at: At;
}

/** What the code does with one object. */
class History {
  readonly reads: Access[] = [];
  readonly writes: Access[] = [];
  /** When it is copied, or copied into. */
  readonly copies: Moment[] = [];
  /** The objects that JavaScript might hold as one with it. */
  group = new Set<History>([this]);

  /** A component or a constant has no birth, and outlasts the function. */
  constructor(private readonly birth?: Moment) {}

  isSharedAt(moment: Moment): boolean {
    return this.copies.some((copy) => this.#mayPrecede(copy, moment));
  }

  isReadAfter(write: Access): boolean {
    const isLater = (read: Access) => read.key === write.key && this.#mayPrecede(write, read);
    return !this.birth || this.reads.some(isLater);
  }

  /** A loop comes round again, but with a new record if it makes this one. */
  #mayPrecede(first: Moment, second: Moment): boolean {
    const repeats = (loop: symbol) =>
      second.loops.includes(loop) && !this.birth?.loops.includes(loop);
    return first.time < second.time || first.loops.some(repeats);
  }
}

/** Follows the records of one function, to refuse code that could tell a copy from its original. */
export class Copies {
  readonly #histories = new Map<Structure, History>();
  #time = 0;
  #loops: readonly symbol[] = [];

  now(): Moment {
    return { time: this.#time++, loops: this.#loops };
  }

  inLoop(write: () => void): void {
    const outer = this.#loops;
    this.#loops = [...outer, Symbol()];
    write();
    this.#loops = outer;
  }

  noteBirth(record: Structure, birth = this.now()): Structure {
    this.#histories.set(record, new History(birth));
    return record;
  }

  noteAccess(kind: "reads" | "writes", record: Structure, key: string, at: At): void {
    this.#historyOf(record)[kind].push({ ...this.now(), key, at });
  }

  noteCopy(original: Structure, copy: Structure): void {
    const pair = [this.#historyOf(original), this.#historyOf(copy)];
    const group = new Set(pair.flatMap((history) => [...history.group]));
    for (const history of group) history.group = group;
    for (const history of pair) history.copies.push(this.now());
  }

  /** Once all the code has been seen. */
  check(): void {
    for (const changed of this.#histories.values()) {
      for (const write of changed.writes.filter((one) => changed.isSharedAt(one))) {
        const misses = (other: History) =>
          other !== changed && other.isSharedAt(write) && other.isReadAfter(write);
        if (![...changed.group].some(misses)) continue;
        refuse(
          write.at,
          `it changes ${written(write.at)}, in a record that may have another name too. Where the record is chosen or kept, copy it with { ...record }.`,
        );
      }
    }
  }

  #historyOf(record: Structure): History {
    const history = this.#histories.get(record) ?? new History();
    this.#histories.set(record, history);
    return history;
  }
}
