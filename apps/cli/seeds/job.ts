import type { Backend } from "tickloom";

/** What every run of a batch has in common. A worker gets it as it starts. */
export interface Job {
  readonly scene: string;
  readonly ticks: number;
  readonly backend: Backend;
  /** An input script's path and content. */
  readonly input?: { readonly path: string; readonly bytes: Uint8Array };
}

/** A worker's answer to a seed. */
export interface Result {
  readonly seed: number;
  /** One JSON document. */
  readonly line: string;
  /** Why the run failed, if it did. */
  readonly failure?: string;
  readonly warnings: readonly string[];
}
