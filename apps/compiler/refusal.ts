import { posix } from "node:path";
import type { Syntax, Text } from "./source/scope.ts";

/** A place in the source. */
export interface At {
  readonly text: Text;
  readonly node: Syntax;
}

/** Code outside the language. The message says what it does, and what to write instead. */
export class Refusal extends Error {
  constructor(
    readonly at: At,
    problem: string,
  ) {
    super(problem);
  }
}

export function refuse(at: At, problem: string): never {
  throw new Refusal(at, problem);
}

/** Lines and columns count from 1. */
export function positionOf({ text, node }: At): { line: number; column: number } {
  const lines = text.code
    .slice(0, node.start)
    .replace(/^\uFEFF/, "")
    .split("\n");
  return { line: lines.length, column: (lines.at(-1) as string).length + 1 };
}

/** As in `flock.ts:21`. */
export function placeIn(at: At): string {
  return `${posix.basename(at.text.path)}:${positionOf(at).line}`;
}

/** The code at a place, for a message. */
export function written({ text, node }: At): string {
  const code = text.code.slice(node.start, node.end).replace(/\s+/g, " ");
  return code.length > 40 ? `${code.slice(0, 40)}…` : code;
}
