// Zod's findings in our words, in two steps. While zod parses, it asks `messageFor` to word each
// issue. Afterwards, `misfitsOf` picks the issues to show, and says where in the value each lies.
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

const UNITS: Readonly<Record<string, string>> = { array: " items", string: " characters" };

/** Pass to zod's `safeParse` for messages that say what was found and what is allowed. */
export const zodMessages = { error: messageFor, reportInput: true };

/** The keys that an object allows, by its issue's list of unknown ones. Zod hands on only that list. */
const allowedKeys = new WeakMap<readonly string[], readonly string[]>();

function messageFor(issue: $ZodRawIssue): string {
  const { input } = issue;
  switch (issue.code) {
    case "invalid_type":
      return mismatch(typeName(issue.expected), input);
    case "too_small": {
      const relation = issue.inclusive ? "at least" : "more than";
      return mismatch(`${relation} ${issue.minimum}${UNITS[issue.origin] ?? ""}`, input);
    }
    case "too_big": {
      const relation = issue.inclusive ? "at most" : "less than";
      return mismatch(`${relation} ${issue.maximum}${UNITS[issue.origin] ?? ""}`, input);
    }
    case "invalid_format":
      return mismatch(`text of the form ${issue.pattern ?? issue.format}`, input);
    case "invalid_value":
      if (typeof input !== "string") return mismatch(listOf(issue.values), input);
      return unknownName("choice", input, issue.values.map(String));
    case "invalid_key":
      return issue.issues[0].message;
    case "unrecognized_keys": {
      const allowed = Object.keys((issue.inst as $ZodObject)._zod.def.shape);
      allowedKeys.set(issue.keys, allowed);
      return unknownName("key", issue.keys[0], allowed);
    }
    case "invalid_union":
      return unionMessage(issue as UnionIssue);
    default:
      return `${quote(input)} is not allowed here.`;
  }
}

function mismatch(wanted: string, found: unknown): string {
  if (found === undefined) return `missing; expected ${wanted}.`;
  return `expected ${wanted}, not ${quote(found)}.`;
}

function typeName(zodName: string): string {
  return TYPE_NAMES[zodName] ?? zodName;
}

/** A value that fits none of the forms that a union allows. */
interface UnionIssue {
  readonly input?: unknown;
  /** For each form, why the value does not fit it. */
  readonly errors: readonly (readonly $ZodIssue[])[];
  /** The key whose value chooses the form, if there is one, and the values that it can have. */
  readonly discriminator?: string;
  readonly options?: readonly unknown[];
}

function unionMessage({ input, errors, discriminator, options }: UnionIssue): string {
  if (discriminator !== undefined && options) {
    const choice = (input as Record<string, unknown>)[discriminator];
    if (choice === undefined) return mismatch(listOf(options), choice);
    return unknownName(discriminator, String(choice), options.map(String));
  }
  const kinds = new Set(errors.flatMap((faults) => otherKindWanted(faults) ?? []));
  return mismatch([...kinds].join(" or ") || "another kind of value", input);
}

/** What a form wants, such as "a list", if the value is not even of that kind. */
function otherKindWanted(faults: readonly $ZodIssue[]): string | undefined {
  for (const fault of faults) {
    if (fault.path.length > 0) continue;
    if (fault.code === "invalid_type") return typeName(fault.expected);
    // Text that is not among the choices is taken for a misspelt one.
    if (fault.code === "invalid_value" && typeof fault.input !== "string")
      return listOf(fault.values);
  }
  return undefined;
}

/** The issues of a parse made with `zodMessages`, each as close to its cause as can be told. */
export function misfitsOf(issues: readonly $ZodIssue[], within: Path = []): Misfit[] {
  return issues.flatMap((issue): Misfit[] => {
    const path = [...within, ...(issue.path as Path)];
    if (issue.code === "unrecognized_keys") {
      // None were noted if the schema has a message of its own.
      const allowed = allowedKeys.get(issue.keys);
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: allowed ? unknownName("key", key, allowed) : issue.message,
        atKey: true,
      }));
    }
    const meant = issue.code === "invalid_union" ? formMeant(issue) : undefined;
    if (meant) return misfitsOf(meant, path);
    return [{ path, message: issue.message, atKey: issue.code === "invalid_key" }];
  });
}

/** The faults of the form that the writer had in mind: of the right kind, and with the fewest. */
function formMeant({ errors }: UnionIssue): readonly $ZodIssue[] | undefined {
  const ofRightKind = errors.filter((faults) => otherKindWanted(faults) === undefined);
  return ofRightKind.sort((a, b) => a.length - b.length)[0];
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
