import type { BatchArrays } from "../../io/environments/arrays.ts";

/** What a worker gets as it starts, under the key `shardJob`. The arrays are in shared memory. */
export interface ShardJob {
  readonly file: string;
  readonly arrays: BatchArrays;
  readonly first: number;
  readonly end: number;
}

export type Request =
  { readonly call: "reset" | "step" } | { readonly call: "recording"; readonly world: number };

export type Reply = { readonly recording?: Uint8Array; readonly error?: Error };
