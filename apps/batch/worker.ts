import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { messageOf } from "tickloom";
import { LocalShard, type Shard } from "../../io/environments/shard.ts";
import { loadEnvironment } from "./load.ts";
import type { Reply, Request, ShardJob } from "./messages.ts";

/** What a worker thread runs: this module, wherever a build has put it, or a loader for its source. */
export const script = new URL(
  import.meta.url.endsWith(".ts") ? "worker-from-source.js" : "",
  import.meta.url,
);

function serve(port: MessagePort, { file, arrays, first, end }: ShardJob): void {
  let shard: Shard | undefined;

  async function answer(request: Request): Promise<Reply> {
    if (!shard) {
      const { environment, scene } = await loadEnvironment(file);
      shard = new LocalShard(environment, scene, arrays, first, end);
    }
    if (request.call === "recording") return { recording: await shard.recording(request.world) };
    await shard[request.call]();
    return {};
  }

  port.on("message", async (request: Request) => {
    // So that work which can never finish ends the worker, instead of hanging the batch.
    port.unref();
    const reply = await answer(request).catch((thrown) => ({ error: portable(thrown) }));
    port.ref();
    port.postMessage(reply);
  });
}

/** What was thrown may not be able to cross threads. The stack is that of where it all began. */
function portable(thrown: unknown): Error {
  const error = new Error(messageOf(thrown));
  for (let at = thrown, depth = 0; at instanceof Error && depth < 8; at = at.cause, depth++) {
    error.stack = `Error: ${error.message}\n${at.stack?.slice(at.stack.indexOf("    at "))}`;
  }
  return error;
}

if (parentPort && workerData?.shardJob) serve(parentPort, workerData.shardJob);
