export * from "./events.ts";
export * from "./state.ts";
export * from "./tables.ts";
export * from "./terms.ts";
