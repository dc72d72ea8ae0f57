import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Plugin } from "vite";

const WORKER = "kernel-worker.js";
const WORKER_URL = /new URL\("[./\w]*\/kernel-worker\.js", import\.meta\.url\)/g;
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
      handler: (code) => ({ code: code.replace(WORKER_URL, MARK), map: null }),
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
