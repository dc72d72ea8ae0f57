export type { TickloomOptions } from "./options.ts";
export { tickloom } from "./plugin.ts";
