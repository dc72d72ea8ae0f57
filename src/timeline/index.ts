export type { Migration, MigrationFollower, SaveEditor } from "../runtime/definitions/migration.ts";
export { compareRecordings, type Difference, type NamedRecording } from "./files/difference.ts";
export { saveRecording } from "./files/recording.ts";
export { type Mismatch, type Replay, type ReplayOptions, replayRecording } from "./files/replay.ts";
export {
  type LoadOptions,
  loadGame,
  type OpenedSave,
  type OpenOptions,
  openGame,
  saveGame,
} from "./files/save.ts";
export { hashWorld } from "./hash.ts";
export { rerun } from "./rerun.ts";
export { restore, resume } from "./restore.ts";
export { Snapshot } from "./snapshot.ts";
export { Timeline, type TimelineOptions } from "./timeline.ts";
export { type Divergence, type Verdict, type VerifyOptions, verifyRun } from "./verify.ts";
