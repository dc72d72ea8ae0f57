import { ColumnCopy } from "tickloom";
import type { Span } from "./members.ts";

/** 32-bit words in a row of the column texture, and so the unit of an upload. */
export const ROW_WORDS = 2048;

export type NumberColumn = Uint8Array | Int16Array | Uint16Array | Uint32Array | Float32Array;

const scratch = new Float32Array(1);
const scratchWord = new Int32Array(scratch.buffer);

/**
 * What the GPU holds of one column, as raw words, and which rows it lacks. A column with one value
 * throughout is neither copied nor sent.
 */
export class Mirror {
  /** The word that every member has, or undefined if they differ. */
  constant: number | undefined = 0;
  /** Rises with every change. */
  version = 0;
  /** Whole rows. Empty until the column first varies. */
  words = new Int32Array(0);
  /** The rows that have changed since they were sent. */
  readonly staleRows = new Set<number>();
  /** For each row that was ever written, the `version` of its last change. The others hold zeros. */
  readonly rowVersions = new Map<number, number>();
  #revision: number | undefined;
  /** Views of the column last followed. Making them takes longer than comparing a small one. */
  #source: { column: NumberColumn; words: Int32Array; copy?: ColumnCopy } | undefined;

  /** For a field of a component that no member has. */
  holdFloat(value: number): void {
    this.#revision = undefined;
    scratch[0] = value;
    this.#hold(scratchWord[0]);
  }

  /** `revision`, where there is one, changes whenever the column or the spans do. */
  follow(column: NumberColumn, spans: readonly Span[], revision?: number): void {
    if (revision !== undefined && revision === this.#revision) return;
    this.#revision = revision;
    if (this.#source?.column !== column) {
      const words = new Int32Array(column.buffer, column.byteOffset, column.byteLength / 4);
      this.#source = { column, words };
    }
    const source = this.#source.words;
    const perWord = 4 / column.BYTES_PER_ELEMENT;
    const wordSpans = spans.map(({ start, end }) => ({
      start: Math.floor(start / perWord),
      end: Math.ceil(end / perWord),
    }));
    const first = source[wordSpans[0].start];
    if (wordSpans.every(({ start, end }) => allEqual(source, first, start, end))) {
      this.#hold(first);
      return;
    }
    this.#hold(undefined);
    if (this.words.length < source.length) {
      this.words = new Int32Array(Math.ceil(source.length / ROW_WORDS) * ROW_WORDS);
    }
    this.#source.copy ??= new ColumnCopy(column, this.words.buffer);
    for (const span of wordSpans) this.#copyChanges(this.#source.copy, span);
  }

  #hold(constant: number | undefined): void {
    if (constant !== this.constant) this.version++;
    this.constant = constant;
  }

  #copyChanges(copy: ColumnCopy, span: Span): void {
    for (let start = span.start; start < span.end; ) {
      const row = Math.floor(start / ROW_WORDS);
      const end = Math.min(span.end, (row + 1) * ROW_WORDS);
      if (copy.update(start, end)) {
        this.staleRows.add(row);
        this.rowVersions.set(row, ++this.version);
      }
      start = end;
    }
  }
}

/** It reads megabytes a frame, and runs about twice as fast with four words to a branch. */
function allEqual(words: Int32Array, word: number, start: number, end: number): boolean {
  let at = start;
  for (; at + 3 < end; at += 4) {
    const first = (words[at] ^ word) | (words[at + 1] ^ word);
    if (first | (words[at + 2] ^ word) | (words[at + 3] ^ word)) return false;
  }
  for (; at < end; at++) if (words[at] !== word) return false;
  return true;
}
