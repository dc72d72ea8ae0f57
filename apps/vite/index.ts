export { type TickloomOptions, tickloom } from "./plugin.ts";
