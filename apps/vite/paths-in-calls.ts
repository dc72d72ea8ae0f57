import { parseSync } from "vite";
import { type Node, nodesIn, propertyOf } from "./syntax.ts";

const CALLS = ["loadScene", "assetUrl"] as const;
type Found = [call: (typeof CALLS)[number], path: string];

/** It takes a scene's path second, and loads it later. */
const TRANSITION = "transitionTo";

/** Stands in a path for each `${…}` of a template. No file's name can hold it. */
export const PLACEHOLDER = "\0";

/** In a file that is not all script, a call is read to at most this many characters. */
const LONGEST_CALL = 1000;

/** The paths that a source file writes out in calls of `loadScene`, `transitionTo` and `assetUrl`. */
export function pathsInCalls(file: string, code: string): Found[] {
  if (![...CALLS, TRANSITION].some((call) => code.includes(call))) return [];
  const isMarkup = file.endsWith(".vue") || file.endsWith(".svelte");
  const program = isMarkup ? undefined : tryParse(file, code);
  return (program ? [program] : callsAmidText(code)).flatMap(nodesIn).flatMap(foundIn);
}

function tryParse(file: string, code: string): Node | undefined {
  const { program, errors } = parseSync(file, code);
  return errors.length === 0 ? program : undefined;
}

/** Parses each call alone: it ends at the first bracket that makes it whole. */
function callsAmidText(text: string): Node[] {
  return CALLS.flatMap((call) => {
    const opening = `.${call}(`;
    const [, ...tails] = text.split(opening);
    return tails.flatMap((tail) => {
      let code = `object${opening}`;
      for (const piece of tail.slice(0, LONGEST_CALL).split(")")) {
        code += `${piece})`;
        const program = tryParse("call.ts", code);
        if (program) return [program];
      }
      return [];
    });
  });
}

function foundIn(node: Node): Found[] {
  if (node.type !== "CallExpression" || node.arguments.length === 0) return [];
  const {
    callee,
    arguments: [, second],
  } = node;
  if (second && (callee.type === "Identifier" ? callee.name : propertyOf(callee)) === TRANSITION) {
    return pathsIn(second).map((path) => ["loadScene", path]);
  }
  const call = CALLS.find((name) => name === propertyOf(node.callee));
  return call ? pathsIn(node.arguments[0]).map((path) => [call, path]) : [];
}

function pathsIn(node: Node): string[] {
  switch (node.type) {
    case "Literal":
      return typeof node.value === "string" ? [node.value] : [];
    case "TemplateLiteral":
      return [node.quasis.map(({ value }) => value.cooked).join(PLACEHOLDER)];
    case "ConditionalExpression":
      return [node.consequent, node.alternate].flatMap(pathsIn);
    // As in `"icons.svg" + fragment`.
    case "BinaryExpression":
      return pathsIn(node.left);
    case "ParenthesizedExpression":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
      return pathsIn(node.expression);
    default:
      return [];
  }
}
