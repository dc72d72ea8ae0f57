import { type Node, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import type { $ZodType } from "zod/v4/core";
import { quote } from "../text/suggest.ts";
import { formatPath, type Path } from "../text/zod-messages.ts";
import { DEEPEST_NESTING, LARGEST_FILE } from "./limits.ts";
import {
  FileError,
  fileError,
  Place,
  Problems,
  type Source,
  type TextPosition,
} from "./problems.ts";

const SYNTAX = { allowTrailingComma: true };

const SYNTAX_MESSAGES: Readonly<Record<string, string>> = {
  InvalidSymbol: "unexpected FOUND. Keys and text go in straight double quotes.",
  InvalidNumberFormat: "FOUND is not a number.",
  UnexpectedEndOfNumber: "the number FOUND lacks its last digits.",
  PropertyNameExpected: "expected a key in double quotes, not FOUND.",
  ValueExpected: "expected a value, not FOUND.",
  ColonExpected: 'expected ":", not FOUND.',
  CommaExpected: "expected a comma or a closing bracket, not FOUND.",
  CloseBraceExpected: 'expected "}", not FOUND.',
  CloseBracketExpected: 'expected "]", not FOUND.',
  EndOfFileExpected: "expected the end of the file, not FOUND.",
  UnexpectedEndOfComment: "this comment is never closed.",
  UnexpectedEndOfString: "this text lacks its closing quote.",
  InvalidUnicode: "\\u takes four hexadecimal digits.",
  InvalidEscapeCharacter: "unknown escape. Write a backslash as \\\\, and paths with /.",
  InvalidCharacter: "text cannot hold a raw tab or control character. Write \\t or \\n.",
};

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
export function parseJson(file: string, text: string, problems: Problems): Source {
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = "";
  const problemAt = (line: number, column: number, message: string, path: Path = []) => ({
    file,
    line: line + 1,
    column: column + 1,
    path: formatPath(path),
    message,
  });
  const put = (value: unknown) => {
    const holder = open[open.length - 1];
    if (Array.isArray(holder)) holder.push(value);
    else if (key !== "__proto__") holder[key] = value;
  };
  const begin = (holder: (typeof open)[number], line: number, column: number) => {
    put(holder);
    if (open.push(holder) <= DEEPEST_NESTING + 1) return;
    const message = `lists and objects nest deeper than the limit of ${DEEPEST_NESTING}.`;
    throw new FileError([problemAt(line, column, message)]);
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => begin({}, line, column),
      onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onLiteralValue: put,
      onObjectProperty(name, _offset, _length, line, column, pathOf) {
        key = name;
        const fault = keyProblem(open[open.length - 1], name);
        if (fault) problems.add(problemAt(line, column, fault, [...pathOf(), name]));
      },
      onError(code, offset, length, line, column) {
        const found =
          length === 0 ? "the end of the file" : quote(text.slice(offset, offset + length));
        const message = SYNTAX_MESSAGES[printParseErrorCode(code)] ?? "unexpected FOUND.";
        throw new FileError([
          problemAt(
            line,
            column,
            message.replace("FOUND", () => found),
          ),
        ]);
      },
    },
    SYNTAX,
  );
  return { file, value: root[0], locate: locator(text) };
}

function keyProblem(holder: object, key: string): string | undefined {
  if (key === "__proto__") return 'the key "__proto__" is not allowed. Choose another name.';
  return Object.hasOwn(holder, key) ? `duplicate key ${quote(key)}. Keep one.` : undefined;
}

/** A valid file never needs positions, so they are worked out at the first problem. */
function locator(text: string): NonNullable<Source["locate"]> {
  let tree: Node | undefined;
  let lineStarts: number[] | undefined;
  return (path, atKey): TextPosition => {
    tree ??= parseTree(text, [], SYNTAX) as Node;
    lineStarts ??= [
      0,
      ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
    ];
    const offset = offsetOf(tree, path, atKey);
    const line = lineStarts.findLastIndex((start) => start <= offset);
    return { line: line + 1, column: offset - lineStarts[line] + 1 };
  };
}

function offsetOf(tree: Node, path: Path, atKey: boolean): number {
  let node = tree;
  for (const step of path) {
    const child =
      node.type === "array"
        ? node.children?.[Number(step)]
        : node.children?.findLast(({ children }) => children?.[0].value === step)?.children?.[1];
    if (!child) return node.offset;
    node = child;
  }
  return atKey && node.parent?.type === "property" ? node.parent.offset : node.offset;
}
