import type { $ZodIssue, $ZodObject, $ZodRawIssue } from "zod/v4/core";
import { listOf, quote, unknownName } from "./suggest.ts";

export type Path = readonly (string | number)[];

/** One thing wrong with a value, at `path` inside it. */
export interface Misfit {
  readonly path: Path;
  readonly message: string;
  /** The fault is the last key of the path, not its value. */
  readonly atKey?: boolean;
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: "text in quotes",
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "an object",
  record: "an object",
};

/** Pass to zod's `safeParse` for messages that say what was found and what is allowed. */
export const zodMessages = { error: messageFor };

function messageFor(issue: $ZodRawIssue): string {
  const expected = (what: string) =>
    issue.input === undefined
      ? `missing; expected ${what}.`
      : `expected ${what}, not ${quote(issue.input)}.`;
  switch (issue.code) {
    case "invalid_type":
      return expected(TYPE_NAMES[issue.expected] ?? issue.expected);
    case "too_small":
      return expected(
        bound(issue.inclusive ? "at least" : "more than", issue.minimum, issue.origin),
      );
    case "too_big":
      return expected(
        bound(issue.inclusive ? "at most" : "less than", issue.maximum, issue.origin),
      );
    case "invalid_value":
      if (typeof issue.input !== "string") return expected(listOf(issue.values));
      return unknownName("choice", issue.input, issue.values.map(String));
    case "unrecognized_keys": {
      // One line for each key, which `misfitsOf` takes apart again.
      const known = Object.keys((issue.inst as $ZodObject)._zod.def.shape);
      return issue.keys.map((key) => unknownName("key", key, known)).join("\n");
    }
    case "invalid_union": {
      const { discriminator, options } = issue as { discriminator?: string; options?: unknown[] };
      if (discriminator === undefined || !options) return expected("another kind of value");
      const given = (issue.input as Record<string, unknown>)[discriminator];
      if (given === undefined) return `missing; expected ${listOf(options)}.`;
      return unknownName(discriminator, String(given), options.map(String));
    }
    case "invalid_key":
      return issue.issues[0].message;
    case "invalid_format":
      return expected(`text of the form ${issue.pattern ?? issue.format}`);
    default:
      return `${quote(issue.input)} is not allowed here.`;
  }
}

function bound(relation: string, limit: number | bigint, origin: string): string {
  const unit = origin === "array" ? " items" : origin === "string" ? " characters" : "";
  return `${relation} ${limit}${unit}`;
}

/** The issues of a parse made with `zodMessages`, each as close to its cause as can be told. */
export function misfitsOf(issues: readonly $ZodIssue[], within: Path = []): Misfit[] {
  return issues.flatMap((issue): Misfit[] => {
    const path = [...within, ...(issue.path as Path)];
    if (issue.code === "unrecognized_keys") {
      const messages = issue.message.split("\n");
      return issue.keys.map((key, at) => ({
        path: [...path, key],
        message: messages[at],
        atKey: true,
      }));
    }
    if (issue.code !== "invalid_union" || issue.errors.length === 0) {
      return [{ path, message: issue.message, atKey: issue.code === "invalid_key" }];
    }
    // Of a union's forms, the one meant is of the right type and has the fewest faults.
    const meant = issue.errors.filter((form) => !isWrongType(form));
    if (meant.length > 0) return misfitsOf(meant.sort((a, b) => a.length - b.length)[0], path);
    const forms = issue.errors.map(
      ([first]) => /expected (.*?)(, not |\.$)/.exec(first.message)?.[1],
    );
    const allowed = [...new Set(forms)].join(" or ");
    return [{ path, message: issue.message.replace("another kind of value", () => allowed) }];
  });
}

function isWrongType(form: readonly $ZodIssue[]): boolean {
  return form.some(
    ({ code, path, message }) =>
      path.length === 0 &&
      (code === "invalid_type" || (code === "invalid_value" && message.startsWith("expected"))),
  );
}

/** Such as `entities[3].components.Position`. */
export function formatPath(path: Path): string {
  const steps = path.map((step) => {
    if (typeof step === "number") return `[${step}]`;
    return /^[\p{L}\p{N}_$-]{1,60}$/u.test(step) ? `.${step}` : `[${quote(step)}]`;
  });
  return steps.join("").replace(/^\./, "");
}

export function describeIssue(issue: $ZodIssue): string {
  const [{ path, message }] = misfitsOf([issue]);
  return path.length === 0 ? message : `${formatPath(path)}: ${message}`;
}
