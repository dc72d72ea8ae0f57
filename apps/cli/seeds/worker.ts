import type { MessagePort } from "node:worker_threads";
import { Engine, type Scene, type SceneHost } from "tickloom";
import { headlessIo, parseInputScript } from "tickloom/io/headless";
import { enginePath } from "../../../io/node/paths.ts";
import { failureDocument } from "../failure.ts";
import { host } from "../host.ts";
import { flushed } from "../output.ts";
import { unusedInput, watchRefusals } from "../play.ts";
import { EventTotals, reportOf } from "../report.ts";
import { confined } from "./confined.ts";
import type { Job, Result, Run } from "./job.ts";
import { variantAt } from "./variations.ts";
import { readVaried } from "./varied-scene.ts";

/** A scene keeps those that it loads, which may differ for every seed, so it is renewed. */
const RUNS_A_READING = 256;

/** Answers each run that arrives with its result. Without a run, it only reads the game. */
export function serveSeeds(port: MessagePort, job: Job): void {
  const { input, ticks, backend, vary } = job;
  const script = input && parseInputScript(enginePath(input.path), input.bytes);
  const steadyHost = readingOnce(job.isConfined ? confined(host) : host);
  let reading: { variant: number; scene: Scene; uses: number } | undefined;

  async function sceneOf(variant: number): Promise<Scene> {
    if (reading?.variant !== variant || reading.uses === RUNS_A_READING) {
      const scene = await readVaried(job.scene, steadyHost, variantAt(vary, variant));
      reading = { variant, scene, uses: 0 };
    }
    reading.uses++;
    return reading.scene;
  }

  async function run({ variant, seed }: Run): Promise<Result> {
    const scene = await sceneOf(variant);
    const heading = { seed, vary: vary.length > 0 ? variantAt(vary, variant) : undefined };
    const outside = headlessIo({ script });
    const events = new EventTotals();
    const warnings: string[] = [];
    try {
      const engine = new Engine(scene, { seed, backend, io: [outside, events] });
      watchRefusals(engine, (warning) => warnings.push(warning));
      await engine.advance(ticks);
      warnings.push(...unusedInput(outside, input?.path));
      const line = JSON.stringify({ ...heading, ...reportOf(engine, events) });
      return { variant, seed, warnings, line };
    } catch (thrown) {
      const failed = failureDocument(thrown);
      const line = JSON.stringify({ ...heading, ...failed });
      return { variant, seed, warnings, line, failure: failed.error.message };
    }
  }

  port.on("message", async (asked: Run | undefined) => {
    // So that a run which can never finish ends the worker, instead of hanging the batch.
    port.unref();
    const result = asked ? await run(asked) : void (await sceneOf(0));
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
