import { createScanner, type ParseErrorCode, printParseErrorCode } from "jsonc-parser";
import { quote } from "../text/suggest.ts";

/** Beyond strict JSON, the parser takes comments unless told not to. */
export const SYNTAX = { allowTrailingComma: true };

const SYNTAX_MESSAGES: Readonly<Record<string, string>> = {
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

/** `token` is the text at which the parser stopped. */
export function syntaxMessage(code: ParseErrorCode, token: string): string {
  const found = token === "" ? "the end of the file" : quote(token);
  const kind = printParseErrorCode(code);
  if (kind === "InvalidSymbol") return `unexpected ${found}. ${adviceFor(token)}`;
  return (SYNTAX_MESSAGES[kind] ?? "unexpected FOUND.").replace("FOUND", () => found);
}

/** For what other languages, word processors and chat windows put where JSON allows none of it. */
function adviceFor(symbol: string): string {
  const unseen = /[\s\p{C}]/u.exec(symbol)?.[0].codePointAt(0);
  if (unseen !== undefined) {
    return `Remove the invisible character U+${unseen.toString(16).toUpperCase().padStart(4, "0")}.`;
  }
  if (/^([-+.−]|(nan|inf|infinity)$)/i.test(symbol)) {
    return "A number is finite, and written like 3, -0.5 or 1e9.";
  }
  if (/^(true|false|null|none)$/i.test(symbol)) return "Write true, false or null, in lower case.";
  if (symbol.startsWith("```")) return "Remove the Markdown fence around the JSON.";
  return "Keys and text go in straight double quotes.";
}

const LONG_BLANKS = /[ \t\r\n]{32}[ \t\r\n]*/g;

/**
 * The same JSON at the same offsets, but not on the same lines: each long run of blanks and line
 * breaks is made into a comment. The parser skips a comment for nothing, but makes a token of each
 * line break, and gathers blanks one by one, at 32 bytes of memory each.
 */
export function withoutLongBlanks(text: string): string {
  const scanner = createScanner(text);
  return text.replace(LONG_BLANKS, (blanks, offset: number) => {
    while (scanner.getPosition() < offset) scanner.scan();
    // The run may begin inside a token. The blank after a token stays too, since it may end it.
    const kept = scanner.getPosition() - offset + 1;
    if (blanks.length < kept + "/**/".length) return blanks;
    scanner.setPosition(offset + blanks.length);
    return `${blanks.slice(0, kept)}/*${blanks.slice(kept + "/**/".length)}*/`;
  });
}
