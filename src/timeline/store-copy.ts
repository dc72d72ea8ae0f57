import { type Bitset, type IdRange, lowestBit } from "../ecs/bitset.ts";
import { type Column, isList } from "../ecs/column.ts";
import type { EcsState } from "../ecs/state.ts";
import type { Store } from "../ecs/store.ts";
import { type Page, Pager } from "./pages.ts";

/** A page is the ids of this many words of a bitset. A change to one value copies only its page. */
const WORDS_PER_PAGE = 128;
/** A store whose members take up more words of a bitset than this is a crowd: 4,096 ids. */
const CROWD_WORDS = 128;
const NOTHING: readonly string[] = [];

/** Its pages or, for a list or a resource, each member's values in turn. */
type CopiedColumn = { readonly pages: readonly Page[] } | { readonly meanings: readonly unknown[] };

/** One store at one moment. It never changes, so later copies share all that is still the same. */
export interface StoreCopy {
  readonly members: Bitset;
  /** The ids of each page. */
  readonly spans: readonly IdRange[];
  readonly isCrowd: boolean;
  readonly columns: readonly CopiedColumn[];
}

/**
 * Copies a store, and compares it with copies from any world. As in a hash, ids that are not
 * members do not count, and nor do the bits that tell one NaN from another.
 */
export class StoreCopier {
  readonly #columns: readonly Column[];
  /** For each column that is compared as bytes. */
  readonly #pagers: readonly (Pager | undefined)[];
  /** A copy that the store was equal to at `#revision`. */
  #known: StoreCopy | undefined;
  #revision = 0;

  constructor(
    private readonly store: Store,
    { strings }: EcsState,
  ) {
    this.#columns = store.columns.toSorted((a, b) => (a.key < b.key ? -1 : 1));
    this.#pagers = this.#columns.map((column) =>
      store.definition.kind === "component" && !isList(column)
        ? new Pager(column, store.members, strings)
        : undefined,
    );
  }

  /** Makes the next look read the columns, whatever the store's counts of writes say. */
  forget(): void {
    this.#known = undefined;
  }

  /** Gives `earlier` itself if nothing has changed. */
  copy(earlier: StoreCopy | undefined): StoreCopy {
    if (earlier && this.#isKnown(earlier)) return earlier;
    const { members } = this.store;
    const kept = earlier && sameMembers(members, earlier.members) ? earlier : undefined;
    let same = 0;
    while (kept && same < this.#columns.length && this.#matches(same, kept)) same++;
    if (kept && same === this.#columns.length) return this.#know(kept);

    const spans = kept?.spans ?? spansOf(members);
    const columns = this.#columns.map((_, index) =>
      kept && (index < same || (index > same && this.#matches(index, kept)))
        ? kept.columns[index]
        : this.#copyColumn(index, spans, earlier),
    );
    const isCrowd = spans.reduce((ids, { start, end }) => ids + end - start, 0) > CROWD_WORDS * 32;
    return this.#know({ members: kept?.members ?? members.copy(), spans, isCrowd, columns });
  }

  /** The name of something that sets two of its copies apart. */
  nameChange(earlier: StoreCopy | undefined, later: StoreCopy | undefined): string {
    if (!earlier || earlier.members !== later?.members) return `has ${this.store.definition.name}`;
    return this.#columns[later.columns.findIndex((each, at) => each !== earlier.columns[at])].label;
  }

  /** The names of what differs from `copy`, such as `has Spot` or `Spot.x`. */
  compare(copy: StoreCopy | undefined): readonly string[] {
    if (copy && this.#isKnown(copy)) return NOTHING;
    const { members, definition } = this.store;
    const kept = copy && sameMembers(members, copy.members) ? copy : undefined;
    const fields = kept ? [] : [`has ${definition.name}`];
    for (let index = 0; index < this.#columns.length; index++) {
      if (!kept || !this.#matches(index, kept)) fields.push(this.#columns[index].label);
    }
    if (kept && fields.length === 0) this.#know(kept);
    return fields;
  }

  /** Code that holds the columns writes them unseen, so those always have to be read. */
  #isKnown(copy: StoreCopy): boolean {
    const { isExposed, isLent } = this.store;
    return copy === this.#known && !isExposed && !isLent && this.#isUntouched();
  }

  #isUntouched(): boolean {
    return this.#revision === this.#revisionNow();
  }

  #know(copy: StoreCopy): StoreCopy {
    this.#known = copy;
    this.#revision = this.#revisionNow();
    return copy;
  }

  #revisionNow(): number {
    const { writes, notedWrites, lentInTurn, members } = this.store;
    return writes + notedWrites + lentInTurn + members.version;
  }

  /** `copy` has the store's members. */
  #matches(index: number, copy: StoreCopy): boolean {
    const copied = copy.columns[index];
    if ("pages" in copied) {
      const pager = this.#pagers[index] as Pager;
      for (const page of copied.pages) if (!pager.matches(page)) return false;
      return true;
    }
    let at = 0;
    const same = (meaning: unknown) => Object.is(meaning, copied.meanings[at++]);
    return everyMeaning(this.#columns[index], copy.members, same);
  }

  #copyColumn(index: number, spans: readonly IdRange[], earlier?: StoreCopy): CopiedColumn {
    const pager = this.#pagers[index];
    if (!pager) {
      const meanings: unknown[] = [];
      everyMeaning(this.#columns[index], this.store.members, (each) => meanings.push(each) > 0);
      return { meanings };
    }
    const old = earlier?.columns[index];
    const pages = spans.map((span, at) => {
      const page = old && "pages" in old ? old.pages.at(at) : undefined;
      const isSame = page?.start === span.start && page.end === span.end && pager.matches(page);
      return isSame ? page : pager.copy(span);
    });
    return { pages };
  }
}

/** For each page that has members, the ids from its first word with any to its last. */
function spansOf({ words, firstWord, endWord }: Bitset): IdRange[] {
  const spans: { start: number; end: number }[] = [];
  let page = -1;
  for (let word = firstWord; word < endWord; word++) {
    if (words[word] === 0) continue;
    if (Math.floor(word / WORDS_PER_PAGE) !== page) spans.push({ start: word * 32, end: 0 });
    page = Math.floor(word / WORDS_PER_PAGE);
    spans[spans.length - 1].end = word * 32 + 32;
  }
  return spans;
}

function sameMembers(live: Bitset, copy: Bitset): boolean {
  const end = Math.max(live.endWord, copy.endWord);
  for (let word = Math.min(live.firstWord, copy.firstWord); word < end; word++) {
    if (live.words[word] !== (word < copy.endWord ? copy.words[word] : 0)) return false;
  }
  return true;
}

/** Gives `test` each member's numbers or strings, and each list's length, while it holds. */
function everyMeaning(
  column: Column,
  { words, firstWord, endWord }: Bitset,
  test: (meaning: unknown) => boolean,
): boolean {
  const { data, width } = column;
  const list = isList(column) ? column : undefined;
  const element = list?.element ?? column;
  const isText = element.field.shape.kind === "text";
  for (let word = firstWord; word < endWord; word++) {
    for (let bits = words[word]; bits !== 0; bits &= bits - 1) {
      const id = word * 32 + lowestBit(bits);
      const codes = list?.codesOf(id) ?? data;
      const start = list ? 0 : id * width;
      const end = list ? codes.length : start + width;
      if (list && !test(end)) return false;
      for (let at = start; at < end; at++) {
        if (!test(isText ? element.decode(codes[at]) : codes[at])) return false;
      }
    }
  }
  return true;
}
