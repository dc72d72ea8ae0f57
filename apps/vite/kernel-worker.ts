import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { type Plugin, parseSync } from "vite";
import { applyEdits, type Edit, type Node, nodesIn } from "./syntax.ts";

const WORKER = "kernel-worker.js";
const MARK = "__KERNEL_WORKER_URL__";
const source = new URL(`../../io/threads/${WORKER}`, import.meta.url);

/**
 * For this repository's library and Node builds, in which Vite would hide the worker's address from
 * the next bundler or leave its file behind. The file is copied, and the address stays a plain URL.
 */
export function kernelWorker(): Plugin {
  return {
    name: "tickloom:kernel-worker",
    enforce: "pre",
    apply: ({ build }, { command }) => command === "build" && Boolean(build?.lib || build?.ssr),
    transform: {
      filter: { id: /\/io\/(node|threads)\//, code: WORKER },
      handler(code, id) {
        const urls = nodesIn(parseSync(id, code).program).filter(isWorkerUrl);
        const edits = urls.map((url): Edit => [url, MARK]);
        return { code: applyEdits(code, edits), map: null };
      },
    },
    renderChunk(code, { fileName }) {
      if (!code.includes(MARK)) return null;
      const path = posix.relative(posix.dirname(fileName), WORKER).replace(/^(?!\.)/, "./");
      return { code: code.replaceAll(MARK, `new URL("${path}", import.meta.url)`), map: null };
    },
    generateBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
      if (!chunks.some(({ code }) => code.includes(WORKER))) return;
      this.emitFile({ type: "asset", fileName: WORKER, source: readFileSync(source) });
    },
  };
}

function isWorkerUrl(node: Node): boolean {
  if (node.type !== "NewExpression" || node.callee.type !== "Identifier") return false;
  const [path] = node.arguments;
  const isWorker = path?.type === "Literal" && String(path.value).endsWith(`/${WORKER}`);
  return node.callee.name === "URL" && isWorker;
}
