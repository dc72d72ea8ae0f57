import type { Plugin } from "vite";

const RESOLVED = "\0tickloom-project";

/** The hooks that put generated code in the place of `io/browser/project.ts`. */
export function replaceProjectModule(
  generate: Extract<Plugin["load"], (...args: never) => unknown>,
): Pick<Plugin, "enforce" | "resolveId" | "load"> {
  return {
    enforce: "pre",
    resolveId: { filter: { id: /^#tickloom-project$/ }, handler: () => RESOLVED },
    load: { filter: { id: RegExp(`^${RESOLVED}$`) }, handler: generate },
  };
}

/** Text as a string in generated code. */
export const literal: (text: string) => string = JSON.stringify;
