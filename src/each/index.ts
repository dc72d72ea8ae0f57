/** @internal For the compiler. */
export type * as Compiled from "./compiled.ts";
/** @internal For compiled code. */
export { defineCompiledEach } from "./define-compiled.ts";
export { defineEach } from "./define-each.ts";
export type { Each, EachContext, EachValues, Neighbour, NeighbourOptions } from "./each.ts";
/** @internal For compiled code. */
export { NeighbourGrid } from "./neighbours/grid.ts";
