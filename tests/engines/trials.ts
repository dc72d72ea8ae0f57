import { type Backend, Engine, hashWorld, readScene, type Scene, type SceneHost } from "tickloom";
import { randomPlayer, readLightened } from "../scenes/trial.ts";
import { wholeLanguage } from "./compiled.ts";
import { rotation } from "./rotation.ts";

const SCENE_TICKS = 600;
const ROTATION_TICKS = 10_000;
const CHECKPOINTS = 10;

export interface Trial {
  /** `tick:hash` along the way, so that a failure shows where the engines part. */
  readonly hashes: string[];
  /** How many times WebAssembly was called. */
  readonly kernelCalls: number;
}

export interface Results {
  readonly rotation: Trial;
  readonly compiled: { simd: Trial; scalar: Trial };
  readonly scenes: Record<string, { simd: Trial; scalar?: Trial }>;
}

export async function runTrials(files: readonly string[], host: SceneHost): Promise<Results> {
  const scenes: Results["scenes"] = {};
  for (const file of files) {
    const scene = await readLightened(file, host);
    const simd = await trial(scene, SCENE_TICKS, "simd");
    // The backends differ only in compiled systems and kernels.
    const scalar = simd.kernelCalls > 0 ? await trial(scene, SCENE_TICKS, "scalar") : undefined;
    scenes[file] = { simd, scalar };
  }
  const language = await readScene(wholeLanguage);
  const compiled = {
    simd: await trial(language, SCENE_TICKS, "simd"),
    scalar: await trial(language, SCENE_TICKS, "scalar"),
  };
  return {
    rotation: await trial(await readScene(rotation), ROTATION_TICKS, "simd"),
    compiled,
    scenes,
  };
}

async function trial(scene: Scene, ticks: number, backend: Backend): Promise<Trial> {
  const hashes: string[] = [];
  const kernelCalls = await countKernelCalls(async () => {
    const engine = new Engine(scene, { backend, io: randomPlayer(1) });
    for (let checkpoint = 0; checkpoint < CHECKPOINTS; checkpoint++) {
      await engine.advance(ticks / CHECKPOINTS);
      hashes.push(`${engine.tick}:${hashWorld(engine.world)}`);
    }
  });
  return { hashes, kernelCalls };
}

/** An engine without SIMD would quietly run the twin, and equal hashes would then prove less. */
async function countKernelCalls(work: () => Promise<void>): Promise<number> {
  const { Instance } = WebAssembly;
  let calls = 0;
  WebAssembly.Instance = class {
    readonly exports: WebAssembly.Exports;

    constructor(module: WebAssembly.Module, imports?: WebAssembly.Imports) {
      const { exports } = new Instance(module, imports);
      const run = (...args: number[]) => {
        calls++;
        return (exports.run as CallableFunction)(...args);
      };
      this.exports = { ...exports, run };
    }
  };
  try {
    await work();
  } finally {
    WebAssembly.Instance = Instance;
  }
  return calls;
}
