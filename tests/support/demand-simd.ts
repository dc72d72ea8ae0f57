import { canRunSimd } from "../../src/kernels/support.ts";

// The "simd" backend falls back in silence, and then a test compares a twin with itself.
if (!canRunSimd())
  throw new Error("SIMD is off. Did an earlier file leave a stubbed module behind?");
