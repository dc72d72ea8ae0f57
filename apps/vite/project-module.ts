import type { Plugin } from "vite";

const RESOLVED = "\0tickloom-project";

/** The hooks that put generated code in the place of `io/browser/project.ts`. */
export function replaceProjectModule(
  generate: Extract<Plugin["load"], (...args: never) => unknown>,
): Pick<Plugin, "enforce" | "resolveId" | "load" | "onLog"> {
  return {
    enforce: "pre",
    resolveId: { filter: { id: /^#tickloom-project$/ }, handler: () => RESOLVED },
    load: { filter: { id: RegExp(`^${RESOLVED}$`) }, handler: generate },
    // A view imports the rules that this module loads lazily, which is no fault of the game's.
    onLog: (_level, { code, ids }) =>
      !(code === "INEFFECTIVE_DYNAMIC_IMPORT" && ids?.includes(RESOLVED)),
  };
}

/** Text as a string in generated code. */
export const literal: (text: string) => string = JSON.stringify;
