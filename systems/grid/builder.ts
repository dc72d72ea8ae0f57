import { outsideProblem, type Size, sizeProblem } from "./cells.ts";
import type { GridData, PlacementData, ThingData } from "./grid-key.ts";

interface AtCell {
  at(column: number, row: number): void;
}

interface AtCellOrRange extends AtCell {
  /** Both corners are included, and may come in either order. */
  from(column: number, row: number): { to(column: number, row: number): void };
}

/** Left as it is, the sentence puts each thing on a spawn point named after its prefab. */
interface AtCellOrSpawnPoint extends AtCell {
  atSpawnPoint(name: string): void;
}

/** A thing is a prefab's name, or an object as in a legend. */
export interface Placer {
  /** One on each cell that follows. */
  a(thing: ThingData): AtCellOrRange;
  /** A single entity, which is named after its prefab unless it has a name. */
  the(thing: ThingData): AtCellOrSpawnPoint;
  multiple(things: readonly ThingData[]): AtCellOrSpawnPoint;
  /** Named by the text given, or after the prefab of each thing. */
  spawnPointFor(things: ThingData | readonly ThingData[]): AtCellOrRange;
}

type Where = Pick<PlacementData, "at" | "from" | "to" | "atSpawnPoint">;

interface Sentence {
  words: string;
  readonly things: readonly PlacementData[];
  /** Without one, each thing goes to its own spawn point. */
  readonly needsEnding: boolean;
  where?: Where;
}

type Settings = Size & Omit<GridData, keyof Size | "rows" | "legend" | "place">;

/**
 * Writes the value of a scene's `grid` key. A mistake throws at the call that made it, and again
 * at the end if that was caught; an unfinished sentence throws at the end.
 */
export function buildGrid(settings: Settings, write: (place: Placer) => void): GridData {
  const problem = sizeProblem(settings);
  if (problem) throw new Error(`buildGrid: ${problem}`);
  const story = new Story(settings);
  const returned: unknown = write(story.placer);
  if (returned instanceof Promise) {
    throw new Error("buildGrid cannot wait for an async function. Await what it needs first.");
  }
  return { ...settings, place: story.close() };
}

class Story {
  readonly #sentences: Sentence[] = [];
  #mistake: Error | undefined;
  #closed = false;

  constructor(private readonly size: Size) {}

  readonly placer: Placer = {
    a: (thing) => this.#onCells(this.#begin("a", [thing], true)),
    the: (thing) => {
      const named = (one: PlacementData) => ({ ...one, name: one.name ?? one.prefab });
      return this.#onCellOrSpawnPoint(this.#begin("the", [thing], false, named));
    },
    multiple: (things) => this.#onCellOrSpawnPoint(this.#begin("multiple", things, false)),
    spawnPointFor: (things) => {
      const point = ({ prefab, name }: PlacementData) => ({ spawnPoint: prefab ?? name });
      return this.#onCells(this.#begin("spawnPointFor", [things].flat(), true, point));
    },
  };

  close(): PlacementData[] {
    if (this.#mistake) throw this.#mistake;
    const placements = this.#sentences.flatMap((sentence) =>
      sentence.things.map((thing) => ({ ...thing, ...this.#whereOf(sentence, thing) })),
    );
    this.#closed = true;
    return placements;
  }

  #whereOf(sentence: Sentence, { prefab, name }: PlacementData): Where {
    if (sentence.where) return sentence.where;
    const atSpawnPoint = prefab ?? name;
    if (!sentence.needsEnding && atSpawnPoint !== undefined) return { atSpawnPoint };
    const ending = sentence.words.includes(".from(") ? ".to(column, row)" : ".at(column, row)";
    return this.#fail(sentence, `the sentence is unfinished. End it with ${ending}.`);
  }

  #begin(
    verb: string,
    given: readonly ThingData[],
    needsEnding: boolean,
    adapt = (thing: PlacementData) => thing,
  ): Sentence {
    const list: readonly unknown[] = Array.isArray(given) ? given : [undefined];
    const isValid = list.every(
      (one) => typeof one === "string" || (typeof one === "object" && one),
    );
    const written = isValid
      ? given.map((one) => (typeof one === "string" ? { prefab: one } : one))
      : [];
    const names = written.map(({ prefab, name }) => JSON.stringify(prefab ?? name) ?? "{ … }");
    const words = `place.${verb}(${[...new Set(names)].join(", ")})`;
    const sentence = { words, things: written.map(adapt), needsEnding };
    this.#demandOpen(sentence);
    if (!isValid) this.#fail(sentence, "expected a prefab's name or an object for each thing.");
    this.#sentences.push(sentence);
    return sentence;
  }

  #onCells(sentence: Sentence): AtCellOrRange {
    return {
      at: (column, row) => this.#end(sentence, { at: this.#cell(sentence, "at", column, row) }),
      from: (...corner) => {
        const from = this.#cell(sentence, "from", ...corner);
        return {
          to: (...other) => this.#end(sentence, { from, to: this.#cell(sentence, "to", ...other) }),
        };
      },
    };
  }

  #onCellOrSpawnPoint(sentence: Sentence): AtCellOrSpawnPoint {
    return {
      at: this.#onCells(sentence).at,
      atSpawnPoint: (atSpawnPoint) => {
        this.#demandOpen(sentence);
        this.#end(sentence, { atSpawnPoint });
      },
    };
  }

  #cell(sentence: Sentence, word: string, column: number, row: number): [number, number] {
    this.#demandOpen(sentence);
    if (word === "from" && sentence.words.includes(".from("))
      this.#fail(sentence, "it has begun a range already.");
    sentence.words += `.${word}(${column}, ${row})`;
    const outside = outsideProblem(this.size, column, row);
    return outside ? this.#fail(sentence, outside) : [column, row];
  }

  #end(sentence: Sentence, where: Where): void {
    sentence.where = where;
  }

  #demandOpen(sentence: Sentence): void {
    if (this.#closed) this.#fail(sentence, "buildGrid has returned already.");
    if (sentence.where)
      this.#fail(sentence, "this sentence has ended. Start another with `place`.");
  }

  #fail({ words }: Sentence, problem: string): never {
    const mistake = new Error(`${words}: ${problem}`);
    this.#mistake ??= mistake;
    throw mistake;
  }
}
