export type { Agent } from "./agent.ts";
export { agentIo, type Policy } from "./agent-io.ts";
export { type Batch, type BatchOptions, createBatch } from "./batch.ts";
export { defineEnvironment, type Environment, type EnvironmentOptions } from "./environment.ts";
export type { Actions, Spaces } from "./spaces.ts";
