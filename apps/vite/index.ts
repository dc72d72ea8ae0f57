export { type IdentityOptions, identifyGame } from "./identity/index.ts";
export type { TickloomOptions } from "./options.ts";
export { tickloom } from "./plugin.ts";
