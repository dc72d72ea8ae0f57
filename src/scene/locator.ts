import { createScanner, type JSONScanner } from "jsonc-parser";
import type { Path } from "../text/zod-messages.ts";
import { withoutLongBlanks } from "./json-syntax.ts";
import type { Source, TextPosition } from "./problems.ts";

/** Characters between the positions that are remembered. */
const STRIDE = 1024;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** A valid file never needs positions, so they are worked out at the first problem. */
export function locator(text: string): NonNullable<Source["locate"]> {
  const positionAt = positionsIn(text);
  let outline: Outline | undefined;
  return (path, atKey) => {
    outline ??= new Outline(withoutLongBlanks(text));
    return positionAt(outline.offsetOf(path, atKey));
  };
}

/** Gives the line and column of an offset. Its cost does not depend on the number of lines. */
export function positionsIn(text: string): (offset: number) => TextPosition {
  const known: TextPosition[] = [{ line: 1, column: 1 }];
  const walk = (stride: number, end: number): TextPosition => {
    let { line, column } = known[stride];
    for (let offset = stride * STRIDE; offset < end; offset++) {
      const code = text.charCodeAt(offset);
      const endsLine =
        code === LINE_FEED ||
        (code === CARRIAGE_RETURN && text.charCodeAt(offset + 1) !== LINE_FEED);
      if (endsLine) line++;
      column = endsLine ? 1 : column + 1;
    }
    return { line, column };
  };
  return (offset) => {
    const stride = Math.floor(offset / STRIDE);
    while (known.length <= stride) known.push(walk(known.length - 1, known.length * STRIDE));
    return walk(stride, offset);
  };
}

/** Offsets in a valid JSON text. It lists only the lists and objects that a path goes through. */
class Outline {
  readonly #scanner: JSONScanner;
  /** By a list's offset, its items' offsets. */
  readonly #items = new Map<number, number[]>();
  /** By an object's offset, its keys' offsets. */
  readonly #keys = new Map<number, Map<unknown, number>>();

  constructor(private readonly text: string) {
    this.#scanner = createScanner(text, true);
  }

  /** Of the value at `path` or its key; failing that, of the nearest value that holds it. */
  offsetOf(path: Path, atKey: boolean): number {
    let value = this.#tokenFrom(0);
    let key: number | undefined;
    for (const step of path) {
      const opening = this.text[value];
      key = opening === "{" ? this.#keysOf(value).get(step) : undefined;
      const item = opening === "[" ? this.#itemsOf(value)[Number(step)] : undefined;
      const inner = key === undefined ? item : this.#valueAfter(key);
      if (inner === undefined) return value;
      value = inner;
    }
    return atKey ? (key ?? value) : value;
  }

  #itemsOf(list: number): number[] {
    const items = this.#items.get(list) ?? [...this.#partsOf(list)];
    this.#items.set(list, items);
    return items;
  }

  #keysOf(object: number): Map<unknown, number> {
    const keys =
      this.#keys.get(object) ??
      new Map(Array.from(this.#partsOf(object), (key) => [this.#scanner.getTokenValue(), key]));
    this.#keys.set(object, keys);
    return keys;
  }

  /** Stops the scanner at the first token of each item or property, and gives its offset. */
  *#partsOf(container: number): Generator<number> {
    this.#tokenFrom(container);
    let startsPart = true;
    for (let depth = 1; depth > 0; ) {
      const offset = this.#nextToken();
      const first = this.text[offset];
      if (first === undefined || first === "]" || first === "}") depth--;
      else if (startsPart) yield offset;
      if (first === "[" || first === "{") depth++;
      startsPart = depth === 1 && first === ",";
    }
  }

  #valueAfter(key: number): number {
    this.#tokenFrom(key);
    this.#nextToken(); // The colon.
    return this.#nextToken();
  }

  #tokenFrom(offset: number): number {
    this.#scanner.setPosition(offset);
    return this.#nextToken();
  }

  #nextToken(): number {
    this.#scanner.scan();
    return this.#scanner.getTokenOffset();
  }
}
