import type { MessagePort } from "node:worker_threads";
import { Engine, readScene, type Scene, type SceneHost } from "tickloom";
import { headlessIo, parseInputScript } from "tickloom/io/headless";
import { enginePath } from "../../../io/node/paths.ts";
import { failureDocument } from "../failure.ts";
import { host } from "../host.ts";
import { flushed } from "../output.ts";
import { unusedInput, watchRefusals } from "../play.ts";
import { EventTotals, reportOf } from "../report.ts";
import type { Job, Result } from "./job.ts";

/** A scene keeps those that it loads, which may differ for every seed, so it is renewed. */
const RUNS_A_READING = 256;

/** Answers each seed that arrives with its result. */
export function serveSeeds(port: MessagePort, job: Job): void {
  const { input, ticks, backend } = job;
  const script = input && parseInputScript(enginePath(input.path), input.bytes);
  const steadyHost = readingOnce(host);
  let scene: Scene;
  let runs = 0;

  async function run(seed: number): Promise<Result> {
    if (runs++ % RUNS_A_READING === 0) scene = await readScene(job.scene, steadyHost);
    const outside = headlessIo({ script });
    const events = new EventTotals();
    const warnings: string[] = [];
    try {
      const engine = new Engine(scene, { seed, backend, io: [outside, events] });
      watchRefusals(engine, (warning) => warnings.push(warning));
      await engine.advance(ticks);
      warnings.push(...unusedInput(outside, input?.path));
      return { seed, warnings, line: JSON.stringify({ seed, ...reportOf(engine, events) }) };
    } catch (thrown) {
      const failed = failureDocument(thrown);
      const line = JSON.stringify({ seed, ...failed });
      return { seed, warnings, line, failure: failed.error.message };
    }
  }

  port.on("message", async (seed: number) => {
    // So that a run which can never finish ends the worker, instead of hanging the batch.
    port.unref();
    const result = await run(seed);
    port.ref();
    // What a plugin has logged would otherwise pile up, and be lost when the worker is ended.
    await Promise.all([process.stdout, process.stderr].map(flushed));
    port.postMessage(result);
  });
}

/** So that an edit in the middle of a batch does not change its later runs. */
function readingOnce(host: SceneHost): SceneHost {
  const files = new Map<string, Promise<Uint8Array> | undefined>();
  return {
    ...host,
    readFile(path) {
      if (!files.has(path)) files.set(path, host.readFile?.(path));
      return files.get(path) as Promise<Uint8Array>;
    },
  };
}
