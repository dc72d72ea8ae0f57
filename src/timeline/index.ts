export { hashWorld } from "./hash.ts";
export { restore, resume } from "./restore.ts";
export { Snapshot } from "./snapshot.ts";
export { Timeline, type TimelineOptions } from "./timeline.ts";
