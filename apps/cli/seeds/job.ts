import type { Backend } from "tickloom";
import type { SeedList } from "./seed-list.ts";
import { type Variation, variantCount } from "./variations.ts";

/** What every run of a sweep has in common. A thread gets it as it starts. */
export interface Job {
  readonly scene: string;
  readonly ticks: number;
  readonly backend: Backend;
  /** An input script's path and content. */
  readonly input?: { readonly path: string; readonly bytes: Uint8Array };
  readonly vary: readonly Variation[];
  /** Whether it must keep to the working directory, as one that came through a queue must. */
  readonly isConfined?: boolean;
}

/** Every variant of a job, with each of the seeds. */
export interface Sweep {
  readonly job: Job;
  readonly seeds: SeedList;
}

export interface Run {
  /** Which combination of the varied values, from 0. */
  readonly variant: number;
  readonly seed: number;
}

/** A thread's answer to a run. */
export interface Result extends Run {
  /** One JSON document. */
  readonly line: string;
  /** Why the run failed, if it did. */
  readonly failure?: string;
  readonly warnings: readonly string[];
}

export function runCount({ job, seeds }: Sweep): number {
  return variantCount(job.vary) * seeds.count;
}

/** In the order of the lines, leaving out the first `skipped`. */
export function* runsOf({ job, seeds }: Sweep, skipped = 0): Generator<Run> {
  const first = Math.floor(skipped / seeds.count);
  for (let variant = first; variant < variantCount(job.vary); variant++) {
    for (const seed of seeds.from(variant === first ? skipped % seeds.count : 0)) {
      yield { variant, seed };
    }
  }
}
