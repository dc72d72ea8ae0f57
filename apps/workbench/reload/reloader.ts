import { type Engine, type Io, readScene, rerun, type Scene } from "tickloom";
import type { BrowserHost, View } from "tickloom/io/browser";
import type { Bench } from "../bench.ts";
import { importView } from "../view-slot.ts";
import { retargetEdits } from "./edits.ts";
import { hasSceneFile, type Played, playRecording, type RecordingFile } from "./recording.ts";
import { nextTask, replayTo } from "./replay.ts";
import type { Run } from "./run.ts";
import { hashOf, withChangesOf } from "./variant.ts";

/** Milliseconds. A shorter replay shows no progress, and is not dropped for a newer edit. */
const PATIENCE = 250;

/** How the running game stands to its files. */
export type Status =
  | { readonly is: "current" | "reading" | "cancelled" }
  | { readonly is: "replaying"; readonly tick: number; readonly target: number }
  | { readonly is: "broken"; readonly error: unknown };

export interface OpenRecording extends Played {
  readonly file: RecordingFile;
  /** What was being played when it was opened. */
  readonly interrupted: Run;
}

class Dropped extends Error {}

/** Rebuilds the game from its files, and replays the inputs to the tick that it was at. */
export class Reloader {
  status: Status = { is: "current" };
  #isWanted = false;
  #isRunning = false;
  #fromStart = false;
  #view: View | undefined;
  /** The run that the next reload is to bring back, if not the one on screen. */
  #awaited: Run | undefined;
  #recording: OpenRecording | undefined;
  /** A replay that met an ending on its way. The next one tries for the same tick. */
  #fellShort: { readonly engine: Engine; readonly at: number; readonly of: number } | undefined;

  constructor(
    private readonly bench: Bench,
    private readonly host: BrowserHost,
    private readonly onStatus: () => void,
  ) {
    bench.game.onReset(() => this.#afterReset());
  }

  /** The recording that is on screen in the game's place. */
  get recording(): OpenRecording | undefined {
    return this.#recording?.timeline === this.bench.game.timeline ? this.#recording : undefined;
  }

  /** The player's own run, which a recording or a reload may be keeping off the screen. */
  get run(): Run {
    return this.#awaited ?? this.recording?.interrupted ?? this.#runOnScreen();
  }

  /** False while the game plays an empty scene, in the place of one that could not be read. */
  get hasScene(): boolean {
    return isFile(this.bench.game.scene.path);
  }

  get scenePath(): string {
    const { path } = this.run.scene;
    return isFile(path) ? path : this.bench.demo.scene;
  }

  /** Notes the view that the page has mounted, and so which modules it is made from. */
  async noteView(): Promise<void> {
    if (this.hasScene) this.#view = await this.#importView().catch(() => undefined);
  }

  /** Resolves at once if a reload is under way, which will then go round again. */
  async reload({ fromStart = false, run = this.#awaited } = {}): Promise<void> {
    this.#awaited = run;
    this.#fromStart ||= fromStart;
    this.#isWanted = true;
    if (this.#isRunning) return;
    this.#isRunning = true;
    while (this.#isWanted) {
      this.#isWanted = false;
      this.#set({ is: "reading" });
      const status = await this.#attempt();
      if (!this.#isWanted) this.#set(status);
    }
    this.#isRunning = false;
  }

  cancel(): void {
    this.#isWanted = false;
    this.#set({ is: "cancelled" });
  }

  /** Puts it in the game's place, paused at its end. False if something else has overtaken it. */
  async openRecording(
    file: RecordingFile,
    onCheckpoint: (tick: number) => Promise<void>,
  ): Promise<boolean> {
    const isOpened = await this.#showRecording(file, (io) =>
      playRecording(this.bench, file, io, onCheckpoint),
    );
    if (!isOpened) return false;
    this.#awaited = undefined;
    this.bench.game.engine.paused = true;
    this.onStatus();
    return true;
  }

  /** Goes back to the run that it interrupted. */
  closeRecording(): void {
    void this.reload({ run: this.recording?.interrupted });
  }

  /** Makes its input the player's own, on the scene as it is now. */
  adoptRecording(): void {
    void this.reload({ run: this.#runOnScreen() });
  }

  /** A restart from a recording has begun its old scene, but means the one in the files. */
  #afterReset(): void {
    const left = this.#recording;
    if (!left || this.recording) return;
    this.#recording = undefined;
    const { bench } = this;
    if (bench.game.scene.library === left.scene.library) {
      const run = hasSceneFile(bench, left.scene.path) ? undefined : left.interrupted;
      void this.reload({ fromStart: true, run });
    }
    this.onStatus();
  }

  async #attempt(): Promise<Status> {
    const awaited = this.#awaited;
    try {
      const scene = await readScene(this.scenePath + hashOf(this.run.scene), this.host);
      const view = await this.#importView();
      const newView = view === this.#view ? undefined : view;
      const { recording } = this;
      const isReplaced = await (recording && !awaited
        ? this.#showRecording(recording.file, (io) => this.#checkAgain(recording, io), newView)
        : this.bench.replaceEngine((io) => this.#rebuild(awaited, scene, io), newView));
      if (isReplaced) this.#view = view;
      if (!isReplaced || awaited !== this.#awaited) this.#isWanted = true;
      else {
        if (awaited) this.bench.game.engine.paused = awaited.paused;
        this.#awaited = undefined;
        this.#fromStart = false;
      }
      return { is: "current" };
    } catch (error) {
      return error instanceof Dropped ? { is: "cancelled" } : { is: "broken", error };
    }
  }

  async #rebuild(awaited: Run | undefined, fresh: Scene, io: Io) {
    const run = awaited ?? this.#runOnScreen();
    const short = this.#fellShort;
    const wanted =
      short?.engine === run.timeline.engine && short.at === run.tick ? short.of : run.tick;
    return this.#whileWaiting(async (report) => {
      const scene = await withChangesOf(run.scene, fresh);
      const timeline = await rerun(run.timeline, scene, io);
      const { engine } = timeline;
      if (this.#fromStart || !isFile(run.scene.path)) timeline.branch();
      const target = Math.min(wanted, timeline.end);
      const playTo = (tick: number) =>
        replayTo(engine, tick, () => report(engine.tick, Math.max(tick, target)));
      await retargetEdits(run.timeline, timeline, playTo);
      await playTo(target);
      if (engine.tick > target) timeline.seek(target);
      this.#fellShort = engine.tick < target ? { engine, at: engine.tick, of: target } : undefined;
      return { timeline, scene };
    });
  }

  /** Under new code, a recording may play as it did again, or no longer. */
  #checkAgain({ file, timeline }: OpenRecording, io: Io): Promise<Played> {
    return this.#whileWaiting(async (report) => {
      const played = await playRecording(this.bench, file, io, async (tick) => {
        await nextTask();
        report(tick, timeline.end);
      });
      if (timeline.engine.tick < played.timeline.engine.tick)
        played.timeline.seek(timeline.engine.tick);
      return played;
    });
  }

  async #showRecording(
    file: RecordingFile,
    play: (io: Io) => Promise<Played>,
    view?: View,
  ): Promise<boolean> {
    let opened: OpenRecording | undefined;
    const isReplaced = await this.bench.replaceEngine(async (io) => {
      opened = { ...(await play(io)), file, interrupted: this.run };
      return opened;
    }, view);
    if (isReplaced) this.#recording = opened;
    return isReplaced;
  }

  /** The game waits for a replay, which might otherwise never catch up. `report` throws to drop it. */
  async #whileWaiting<Result>(
    replay: (report: (tick: number, target: number) => void) => Promise<Result>,
  ): Promise<Result> {
    const { game } = this.bench;
    const old = game.engine;
    const wasPaused = old.paused;
    const began = performance.now();
    old.paused = true;
    try {
      return await replay((tick, target) => {
        if (performance.now() - began < PATIENCE) return;
        this.#isWanted ||= game.engine !== old;
        if (this.#isWanted || this.status.is === "cancelled") throw new Dropped();
        this.#set({ is: "replaying", tick, target });
      });
    } finally {
      old.paused &&= wasPaused;
    }
  }

  #runOnScreen(): Run {
    const { scene, timeline, engine } = this.bench.game;
    return { scene, timeline, tick: engine.tick, paused: engine.paused };
  }

  async #importView(): Promise<View | undefined> {
    const path = this.bench.demo.view;
    return path ? importView(this.host, path) : undefined;
  }

  #set(status: Status): void {
    this.status = status;
    this.onStatus();
  }
}

function isFile(path: string): boolean {
  return /\.(json|m?[jt]s)$/.test(path);
}
