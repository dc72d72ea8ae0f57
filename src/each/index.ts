/** @internal For the compiler. */
export type * as Compiled from "./compiled.ts";
export { defineEach } from "./define-each.ts";
export type { Each, EachContext, EachValues } from "./each.ts";
