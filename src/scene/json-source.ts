import { visit } from "jsonc-parser";
import type { $ZodType } from "zod/v4/core";
import { quote } from "../text/suggest.ts";
import { formatPath, type Path } from "../text/zod-messages.ts";
import { SYNTAX, syntaxMessage, withoutLongBlanks } from "./json-syntax.ts";
import { DEEPEST_NESTING, LARGEST_FILE } from "./limits.ts";
import { locator, positionsIn } from "./locator.ts";
import { FileError, fileError, Place, Problems, type Source } from "./problems.ts";

/** The text of a UTF-8 file, without its byte-order mark. */
export function decodeText(file: string, bytes: Uint8Array): string {
  if (bytes.length > LARGEST_FILE) {
    throw fileError(
      file,
      `the file is larger than the limit of ${LARGEST_FILE / 1024 / 1024} MiB.`,
    );
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw fileError(file, "the file is not UTF-8 text. Save it as UTF-8.");
  }
}

/** Reads a JSON file (comments and trailing commas allowed) that must fit a zod schema. */
export function parseJsonFile<Output>(
  file: string,
  bytes: Uint8Array,
  schema: $ZodType<Output>,
): Output {
  const problems = new Problems();
  const source = parseJson(file, decodeText(file, bytes), problems);
  const output = new Place(source, problems).parse(schema, source.value);
  problems.throwIfAny();
  return output as Output;
}

/** The error for a problem that shows only later, at `path` in a file that `parseJsonFile` read. */
export function jsonFileError(
  file: string,
  bytes: Uint8Array,
  path: Path,
  message: string,
): FileError {
  const position = locator(decodeText(file, bytes))(path, false);
  return new FileError([{ file, ...position, path: formatPath(path), message }]);
}

/** Throws at the first syntax error, after which nothing in the file can be trusted. */
export function parseJson(file: string, written: string, problems: Problems): Source {
  const text = withoutLongBlanks(written);
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = "";
  const positionAt = positionsIn(written);
  const problemAt = (offset: number, message: string, path: Path = []) => ({
    file,
    ...positionAt(offset),
    path: formatPath(path),
    message,
  });
  const put = (value: unknown) => {
    const holder = open[open.length - 1];
    if (Array.isArray(holder)) holder.push(value);
    else if (key !== "__proto__") holder[key] = value;
  };
  const begin = (holder: (typeof open)[number], offset: number) => {
    put(holder);
    if (open.push(holder) <= DEEPEST_NESTING + 1) return;
    const message = `lists and objects nest deeper than the limit of ${DEEPEST_NESTING}.`;
    throw new FileError([problemAt(offset, message)]);
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onLiteralValue: put,
      onObjectProperty(name, offset, _length, _line, _column, pathOf) {
        key = name;
        const fault = keyProblem(open[open.length - 1], name);
        if (fault) problems.add(problemAt(offset, fault, [...pathOf(), name]));
      },
      onError(code, offset, length) {
        const message = syntaxMessage(code, text.slice(offset, offset + length));
        throw new FileError([problemAt(offset, message)]);
      },
    },
    SYNTAX,
  );
  return { file, value: root[0], locate: locator(written) };
}

function keyProblem(holder: object, key: string): string | undefined {
  if (key === "__proto__") return 'the key "__proto__" is not allowed. Choose another name.';
  return Object.hasOwn(holder, key) ? `duplicate key ${quote(key)}. Keep one.` : undefined;
}
