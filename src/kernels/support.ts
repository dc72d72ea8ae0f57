import type { World } from "../runtime/world.ts";

/** The smallest module that uses SIMD: `(module (type (func (param v128))))`. */
const PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);

let verdict: boolean | undefined;
const warned = new Set<string>();

/** False in an old browser, with WebAssembly turned off, or under a policy that forbids it. */
export function canRunSimd(): boolean {
  verdict ??= probe();
  return verdict;
}

function probe(): boolean {
  try {
    new WebAssembly.Module(PROBE);
    return true;
  } catch {
    return false;
  }
}

/** Set if this world was to run on SIMD and cannot. */
export function simdWarning(world: World): string | undefined {
  if (world.backend !== "simd") return undefined;
  const cause = canRunSimd()
    ? world.state.memory.refusal
    : "WebAssembly SIMD is missing or forbidden here";
  return cause && `Running on the slower scalar backend, since ${cause}. Results are the same.`;
}

/** A slow path is never taken in silence, but a process that makes many worlds prints it once. */
export function warn(world: World, warning: string | undefined): void {
  if (warning === undefined) return;
  world.warnings.add(warning);
  if (!warned.has(warning)) globalThis.console?.warn(warning);
  warned.add(warning);
}
