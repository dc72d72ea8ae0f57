import type { Stage } from "tickloom/io/browser";
import { type BenchReport, type Crowd, fitOf, REPORT_VERSION } from "tickloom/io/measure";
import { version } from "../../../package.json";
import { deviceOf, type Row, SAMPLING } from "./measure.ts";

export const SOFTWARE_WARNING =
  "This browser draws in software, on the processor. These figures say nothing about frame rates on a GPU.";
const MEMORY_NOTE =
  "Bytes are those of the world's buffers alone, since a page cannot weigh its heap.";

/** A survey of the page, as `tickloom bench` would report it. */
export function reportOf(
  stage: Stage,
  crowd: Crowd,
  rows: readonly Row[],
  hertz: number,
): BenchReport {
  const { scene, engine, canvas } = stage;
  const device = deviceOf(stage);
  const { warmUp, turns } = SAMPLING;
  return {
    version: REPORT_VERSION,
    tickloom: version,
    date: new Date().toISOString(),
    scene: scene.name,
    crowd: [...crowd.prefabs],
    machine: `${device.name}, ${navigator.userAgent}`,
    canvas: { width: canvas.width, height: canvas.height },
    settings: { backend: engine.world.backend, threads: 1, seed: scene.seed, warmUp, ticks: turns },
    rows: rows.map(({ mainThread: _, ...row }) => row).sort((a, b) => a.count - b.count),
    fit: fitOf(rows, hertz),
    notes: [...(device.isSoftware ? [SOFTWARE_WARNING] : []), MEMORY_NOTE],
  };
}
