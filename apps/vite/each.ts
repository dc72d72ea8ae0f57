import { relative } from "node:path";
import { normalizePath, type Plugin } from "vite";
import { Compilation, CompileError, forget } from "../compiler/index.ts";

export const COMPILER_NAME = "tickloom:each";

const SCRIPT = /\.[cm]?[jt]sx?(\?|$)/;
/** A file that is imported as a string has no imports, and must not replace what its script has. */
const AS_TEXT = /[?&]raw\b/;

/** Compiles each call of `defineEach`. */
export function eachCompiler(): Plugin {
  /** For each file with systems, those whose constants and helpers are compiled into it. */
  const dependencies = new Map<string, readonly string[]>();
  return {
    name: COMPILER_NAME,
    // Before the types are stripped, so that a message gives the place as it was written.
    enforce: "pre",
    transform: {
      filter: { id: { include: SCRIPT, exclude: AS_TEXT }, code: "defineEach" },
      async handler(source, id) {
        const path = withoutQuery(id);
        const compilation = new Compilation(path, source, async (specifier, importer) => {
          const found = await this.resolve(specifier, importer);
          return found ? withoutQuery(found.id) : undefined;
        });
        try {
          const code = await compilation.run();
          return code === undefined ? undefined : { code, map: null };
        } catch (thrown) {
          if (!(thrown instanceof CompileError)) throw thrown;
          const { file, line, column } = thrown.place;
          const shown = normalizePath(relative(process.cwd(), file));
          return this.error(`${shown}:${line}:${column}: ${thrown.message}`);
        } finally {
          dependencies.set(path, compilation.dependencies);
          for (const file of compilation.dependencies) this.addWatchFile(file);
        }
      },
    },
    watchChange: (file) => forget(normalizePath(file)),
    // Vite would only renew the imports of a file whose own text has not changed.
    hotUpdate({ file }) {
      const { moduleGraph } = this.environment;
      for (const [path, files] of dependencies) {
        if (!files.includes(file)) continue;
        for (const module of moduleGraph.getModulesByFile(path) ?? [])
          moduleGraph.invalidateModule(module);
      }
    },
  };
}

function withoutQuery(id: string): string {
  return id.split("?")[0];
}
