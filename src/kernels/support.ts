/** The smallest module that uses SIMD: `(module (type (func (param v128))))`. */
const PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0);

let verdict: boolean | undefined;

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
