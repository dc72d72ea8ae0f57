import { Random } from "tickloom";

/** A part of the language: how often to write it, and how. One with no weight cannot stand here. */
export type Choices<Result> = Record<string, readonly [weight: number | false, () => Result]>;

/** The choices of one program. Each favours some constructs and shuns others, so that programs differ in kind. */
export class Dice extends Random {
  /** For each construct that has been on offer, how often it was chosen. */
  readonly counts = new Map<string, number>();
  readonly #tastes = new Map<string, number>();
  /** Whether this program may make mistakes, such as an index out of range. */
  readonly isCareless = this.chance(0.12);
  #names = 0;

  constructor(readonly seed: number) {
    super(seed);
  }

  choose<Result>(choices: Choices<Result>): Result {
    let total = 0;
    let chosen = "";
    for (const name in choices) {
      const weight = Number(choices[name][0]) * this.#tasteFor(name);
      total += weight;
      if (weight > 0 && this.float() * total < weight) chosen = name;
    }
    this.counts.set(chosen, (this.counts.get(chosen) as number) + 1);
    return choices[chosen][1]();
  }

  /** One of the words in a text. */
  word(words: string): string {
    const word = this.pick(words.split(" "));
    this.counts.set(word, (this.counts.get(word) ?? 0) + 1);
    return word;
  }

  several<Item>(least: number, most: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.integer(least, most) }, (_, index) => make(index));
  }

  localName(prefix: string): string {
    return `${prefix}${this.#names++}`;
  }

  /** Programs share files. */
  globalName(prefix: string): string {
    return `${this.localName(prefix)}_${this.seed}`;
  }

  #tasteFor(name: string): number {
    let taste = this.#tastes.get(name);
    if (taste === undefined) {
      taste = this.pick([0.02, 0.5, 1, 1, 3]);
      this.#tastes.set(name, taste);
      this.counts.set(name, this.counts.get(name) ?? 0);
    }
    return taste;
  }
}
