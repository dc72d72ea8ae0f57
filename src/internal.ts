/** What the engine's own drivers and IO need of the core. None of it is in the package's types, or promised. */
export { EventQueue } from "./runtime/event-queue.ts";
export { isPlace } from "./runtime/input/control-names.ts";
export { LEAVE, mergeInputs, ownInputOf, ownInputProblem } from "./runtime/input/own-input.ts";
export { AWAY, MOST_PLAYERS } from "./runtime/input/players.ts";
export { NO_INPUT, type TickInput, withChanges } from "./runtime/input/tick-input.ts";
export { frozenJson } from "./runtime/json.ts";
export { LocalInput } from "./runtime/live/local-input.ts";
export { restart } from "./runtime/live/restart.ts";
export type { WorldOptions } from "./runtime/world.ts";
export { demandWhole } from "./text/demand-whole.ts";
export { readPeerState } from "./timeline/files/peer-state.ts";
export { packRecording, type RunOnRecord } from "./timeline/files/recording.ts";
export { hashTables } from "./timeline/hash.ts";
export { Hasher } from "./timeline/hasher.ts";
export { InputLog } from "./timeline/input-log.ts";
export { TICKS_PER_CHECKPOINT } from "./timeline/timeline.ts";
