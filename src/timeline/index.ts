export type { Migration, MigrationFollower, SaveEditor } from "../runtime/definitions/migration.ts";
export { compareRecordings, type Difference, type NamedRecording } from "./files/difference.ts";
/** @internal For online play. */
export { readPeerState } from "./files/peer-state.ts";
/** @internal For online play. */
export { packRecording, type RunOnRecord, saveRecording } from "./files/recording.ts";
export { type Mismatch, type Replay, type ReplayOptions, replayRecording } from "./files/replay.ts";
export {
  type LoadOptions,
  loadGame,
  type OpenedSave,
  type OpenOptions,
  openGame,
  saveGame,
} from "./files/save.ts";
/** @internal For online play. */
export { hashTables, hashWorld } from "./hash.ts";
/** @internal For online play. */
export { Hasher } from "./hasher.ts";
/** @internal For online play. */
export { InputLog } from "./input-log.ts";
export { rerun } from "./rerun.ts";
export { restore, resume } from "./restore.ts";
export { Snapshot } from "./snapshot.ts";
/** @internal For online play. */
export { TICKS_PER_CHECKPOINT, Timeline, type TimelineOptions } from "./timeline.ts";
export { type Divergence, type Verdict, type VerifyOptions, verifyRun } from "./verify.ts";
