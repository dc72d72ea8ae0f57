import { dirname } from "node:path";
import type { Plugin, Rolldown } from "vite";
import { findDeadCode } from "./dead-code.ts";
import { applyEdits, type Node, parseModule } from "./syntax.ts";
import { replace3d } from "./three-in-3d.ts";

const FILES = ["/three/build/three.module.js", "/three/build/three.core.js"];

/**
 * Leaves out of a build the parts of three.js that Tickloom's renderer cannot reach. No bundler can
 * tell that they are unused, and they are a third of a small game. If anything besides Tickloom
 * imports three.js, nothing is left out. `folder` holds Tickloom, where that is not the package.
 */
export function slimThree(folder?: string): Plugin {
  let ownFolder = folder;
  return {
    name: "tickloom:slim-three",
    apply: "build",
    async buildStart() {
      const entry = await this.resolve("tickloom");
      if (entry) ownFolder ??= dirname(entry.id);
    },
    renderChunk: {
      // While each module's code still stands in the chunk as the bundler wrote it.
      order: "pre",
      handler(code, chunk, _, { chunks }) {
        const ids = FILES.flatMap((file) => chunk.moduleIds.filter((id) => id.endsWith(file)));
        if (ids.length !== FILES.length) return null;
        const modules = ids.flatMap((id) => this.getModuleInfo(id) ?? []);
        const importers = modules
          .flatMap(({ importers, dynamicImporters }) => [...importers, ...dynamicImporters])
          .filter((id) => !ids.includes(id));
        if (!importers.every((id) => ownFolder && id.startsWith(`${ownFolder}/`))) return null;

        const { three, rest } = separate(code, codeOf(chunk, ids));
        const others = Object.values(chunks).filter(({ fileName }) => fileName !== chunk.fileName);
        const elsewhere = others.flatMap((other) => codeOf(other, other.moduleIds));
        // A shader may borrow from three.js's own, wherever it is written.
        const borrows = [
          ...rest.map(({ start, end }) => code.slice(start, end)),
          ...elsewhere,
        ].some((text) => text.includes("#include"));
        const sources = importers.map((id) => parseModule(this.getModuleInfo(id)?.code ?? ""));
        const edits = findDeadCode(
          three,
          [...rest, ...elsewhere.map(parseModule)],
          new Set(modules[0].exports.map((name) => `is${name}`)),
          new Map(borrows ? [] : replace3d(three, sources)),
        );
        return { code: applyEdits(code, edits), map: null };
      },
    },
  };
}

function codeOf(chunk: Rolldown.RenderedChunk, ids: readonly string[]): string[] {
  return ids.map((id) => chunk.modules[id].code ?? "");
}

/** Sorts a chunk's statements by whether they come from one of three.js's `modules`. */
function separate(chunk: string, modules: readonly string[]): { three: Node[]; rest: Node[] } {
  const spans = modules.map((code) => ({ at: chunk.indexOf(code), length: code.length }));
  const { body } = parseModule(chunk);
  // Another plugin has rewritten it, or the format wraps it in a function.
  if (spans.some(({ at }) => at < 0)) return { three: [], rest: body };
  const isThree = ({ start }: Node) =>
    spans.some(({ at, length }) => start >= at && start < at + length);
  return { three: body.filter(isThree), rest: body.filter((node) => !isThree(node)) };
}
