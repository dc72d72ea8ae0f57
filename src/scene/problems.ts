import { type $ZodType, safeParse } from "zod/v4/core";
import { quote, unknownName } from "../text/suggest.ts";
import { formatPath, misfitsOf, type Path, zodMessages } from "../text/zod-messages.ts";
import { MOST_PROBLEMS } from "./limits.ts";

/** Both count from 1. */
export interface TextPosition {
  readonly line: number;
  readonly column: number;
}

/** Something wrong in a user's file. Data written in code has no line or column. */
export interface Problem extends Partial<TextPosition> {
  readonly file: string;
  /** Such as `entities[3].count`; empty for the file as a whole. */
  readonly path: string;
  readonly message: string;
}

/** A file that could not be used. The message has a line for each problem. */
export class FileError extends Error {
  override readonly name = "FileError";

  constructor(readonly problems: readonly Problem[]) {
    super(problems.map(formatProblem).join("\n"));
  }
}

export function formatProblem({ file, line, column, path, message }: Problem): string {
  const place = line === undefined ? file : `${file}:${line}:${column}`;
  return [place, path, message].filter(Boolean).join(": ");
}

export function fileError(file: string, message: string): FileError {
  return new FileError([{ file, path: "", message }]);
}

/** Parsed data that remembers where it came from. */
export interface Source {
  readonly file: string;
  readonly value: unknown;
  /** Of the value at `path` or its key; failing that, of the nearest value that holds it. */
  locate?(path: Path, atKey: boolean): TextPosition;
}

/** Gathers the problems of one load, so that the user gets them all at once. */
export class Problems {
  readonly list: Problem[] = [];

  constructor(private readonly most = MOST_PROBLEMS) {}

  add(problem: Problem): void {
    this.list.push(problem);
    if (this.list.length < this.most) return;
    const message = `stopped after ${this.most} problems.`;
    throw new FileError([...this.#inFileOrder(), { file: problem.file, path: "", message }]);
  }

  throwIfAny(): void {
    if (this.list.length > 0) throw new FileError(this.#inFileOrder());
  }

  #inFileOrder(): Problem[] {
    const files = [...new Set(this.list.map(({ file }) => file))];
    const distinct = new Map(this.list.map((problem) => [formatProblem(problem), problem]));
    return [...distinct.values()].sort(
      (a, b) =>
        files.indexOf(a.file) - files.indexOf(b.file) ||
        (a.line ?? 0) - (b.line ?? 0) ||
        (a.column ?? 0) - (b.column ?? 0),
    );
  }
}

/** A place in a source: where a value was written, and so where its problems are reported. */
export class Place {
  /** @internal */
  constructor(
    readonly source: Source,
    /** @internal */
    readonly problems: Problems,
    readonly path: Path = [],
  ) {}

  at(...steps: Path): Place {
    return new Place(this.source, this.problems, [...this.path, ...steps]);
  }

  /** The top of another file that a scene key has parsed, whose problems join the scene's. */
  inFile(source: Source): Place {
    return new Place(source, this.problems);
  }

  report(message: string): undefined {
    return this.#report(message, false);
  }

  /** Points at the key instead of its value. */
  reportKey(message: string): undefined {
    return this.#report(message, true);
  }

  /** The output of a zod schema, or undefined after reporting why `value` does not fit it. */
  parse<Output>(schema: $ZodType<Output>, value: unknown): Output | undefined {
    const { data, error } = safeParse(schema, value, zodMessages);
    for (const { path, message, atKey = false } of misfitsOf(error?.issues ?? [])) {
      this.at(...path).#report(message, atKey);
    }
    return data;
  }

  /** @internal The entries of an object; none, and a report, if `value` is something else. */
  entries(value: unknown): [string, unknown][] {
    if (isObject(value)) return Object.entries(value).filter(([, part]) => part !== undefined);
    if (value !== undefined) this.report(`expected an object, not ${quote(value)}.`);
    return [];
  }

  /** @internal The items of a list; none, and a report, if `value` is something else. */
  items(value: unknown): readonly unknown[] {
    if (Array.isArray(value)) return value;
    if (value !== undefined) this.report(`expected a list, not ${quote(value)}.`);
    return [];
  }

  /** @internal Parses an object key by key, so that one bad key does not hide the others. */
  parseEach<Shape extends Record<string, $ZodType>>(shape: Shape, value: unknown): Parsed<Shape> {
    const parsed: Record<string, unknown> = {};
    for (const [key, part] of this.entries(value)) {
      if (Object.hasOwn(shape, key)) parsed[key] = this.at(key).parse(shape[key], part);
      else this.at(key).reportKey(unknownName("key", key, Object.keys(shape)));
    }
    return parsed as Parsed<Shape>;
  }

  #report(message: string, atKey: boolean): undefined {
    const { source, path } = this;
    const position = source.locate?.(path, atKey);
    this.problems.add({ file: source.file, ...position, path: formatPath(path), message });
  }
}

export type Parsed<Shape extends Record<string, $ZodType>> = {
  readonly [Key in keyof Shape]?: Shape[Key]["_zod"]["output"];
};

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
