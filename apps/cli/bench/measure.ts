import { Engine, type EngineOptions, type Scene } from "tickloom";
import { headlessIo, type InputScript } from "tickloom/io/headless";
import {
  percentile,
  type ReportRow,
  rounded,
  StepTimer,
  sample,
  systemRows,
} from "tickloom/io/measure";
import { watchMemory } from "./memory.ts";

/** Milliseconds of ticks that one count gets, however many were asked for. */
const PATIENCE = 5000;

export interface MeasureOptions extends Pick<EngineOptions, "seed" | "backend" | "threads"> {
  readonly warmUp: number;
  readonly ticks: number;
  readonly script?: InputScript;
  readonly note: (text: string) => void;
}

/** Loads a scene and times its ticks. If it stops or waits too soon, it is played again. */
export async function measureScene(
  scene: Scene,
  { warmUp, ticks, script, note, ...options }: MeasureOptions,
): Promise<Omit<ReportRow, "count">> {
  const timer = new StepTimer();
  async function load(): Promise<Engine> {
    const engine = new Engine(scene, { ...options, io: [headlessIo({ script }), timer] });
    await engine.advance(0);
    return engine;
  }

  const bytesOf = watchMemory();
  const loadStart = performance.now();
  let engine = await load();
  const loadTime = performance.now() - loadStart;

  async function tick(counts: boolean): Promise<number> {
    const start = performance.now();
    const ran = engine.step();
    const time = performance.now() - start;
    if (!counts) timer.clear();
    if (engine.status === "loading") await engine.advance(0);
    if (ran === 1) return time;
    const waits = engine.status === "waiting";
    const ended = waits ? "waits for input, which --input can give," : "stops";
    if (engine.tick === 0) throw new Error(`${scene.path} ${ended} before its first tick.`);
    note(`The scene ${ended} before enough ticks have run, so it was played several times.`);
    engine.stop();
    engine = await load();
    return tick(counts);
  }

  const times = await sample({ warmUp, turns: ticks, patience: PATIENCE }, tick);
  const entities = engine.world.entityCount;
  const bytes = bytesOf(engine.world);
  const systems = systemRows(engine.world, timer.steps);
  timer.detach();
  engine.stop();
  return {
    entities,
    ticks: times.length,
    median: rounded(percentile(times, 50)),
    p99: rounded(percentile(times, 99)),
    load: rounded(loadTime),
    bytesPerEntity: rounded(bytes / Math.max(1, entities)),
    systems,
  };
}
