import type { Library } from "./workloads.ts";

const ours = (variant: Parameters<typeof import("./tickloom.ts").tickloom>[0]) => async () =>
  (await import("./tickloom.ts")).tickloom(variant);

/** Loaded late, so that a process holds only the library that it measures. */
export const LIBRARIES = {
  bitecs: () => import("./bitecs.ts"),
  koota: () => import("./koota.ts"),
  becsy: () => import("./becsy.ts"),
  miniplex: () => import("./miniplex.ts"),
  piecs: () => import("./piecs.ts"),
  "ours unpooled": ours({ pooled: false }),
  "ours pooled": ours({ pooled: true }),
  "ours over a query": ours({ pooled: false }),
  "ours over ranges, unpooled": ours({ pooled: false, style: "ranges" }),
  "ours over ranges, pooled": ours({ pooled: true, style: "ranges" }),
  "ours compiled, unpooled": ours({ pooled: false, precision: "f64" }),
  "ours compiled, pooled": ours({ pooled: true, precision: "f64" }),
  "ours compiled, f32, unpooled": ours({ pooled: false, precision: "f32" }),
  "ours compiled, f32, pooled": ours({ pooled: true, precision: "f32" }),
  "ours as kernels, unpooled": ours({ pooled: false, style: "kernels" }),
  "ours as kernels, pooled": ours({ pooled: true, style: "kernels" }),
  "ours pooled, in batches": ours({ pooled: true, style: "batches" }),
  "ours pooled, on two threads": ours({ pooled: true, threads: 2 }),
} satisfies Record<string, () => Promise<Library>>;

export type Entrant = keyof typeof LIBRARIES;
export const PEERS = ["bitecs", "koota", "becsy", "miniplex", "piecs"] as const;
