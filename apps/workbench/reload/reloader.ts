import { type Engine, type Io, readScene, rerun, type Scene } from "tickloom";
import type { BrowserHost, View } from "tickloom/io/browser";
import type { Bench } from "../bench.ts";
import { importView } from "../view-slot.ts";
import { replayTo } from "./replay.ts";

/** Milliseconds. A shorter replay shows no progress, and is not dropped for a newer edit. */
const PATIENCE = 250;

/** How the running game stands to its files. */
export type Status =
  | { readonly is: "current" | "reading" | "cancelled" }
  | { readonly is: "replaying"; readonly tick: number; readonly target: number }
  | { readonly is: "broken"; readonly error: unknown };

class Dropped extends Error {}

/** Rebuilds the game from its files, and replays the inputs to the tick that it was at. */
export class Reloader {
  status: Status = { is: "current" };
  #isWanted = false;
  #isRunning = false;
  #fromStart = false;
  #view: View | undefined;
  /** A replay that met an ending on its way. The next one tries for the same tick. */
  #fellShort: { readonly engine: Engine; readonly at: number; readonly of: number } | undefined;

  constructor(
    private readonly bench: Bench,
    private readonly host: BrowserHost,
    private readonly onStatus: () => void,
  ) {}

  /** False while the game plays an empty scene, in the place of one that could not be read. */
  get hasScene(): boolean {
    return /\.(json|m?[jt]s)$/.test(this.bench.game.scene.path);
  }

  get scenePath(): string {
    return this.hasScene ? this.bench.game.scene.path : this.bench.demo.scene;
  }

  /** Notes the view that the page has mounted, and so which modules it is made from. */
  async noteView(): Promise<void> {
    if (this.hasScene) this.#view = await this.#importView().catch(() => undefined);
  }

  /** Resolves at once if a reload is under way, which will then go round again. */
  async reload({ fromStart = false } = {}): Promise<void> {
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

  async #attempt(): Promise<Status> {
    try {
      const scene = await readScene(this.scenePath, this.host);
      const view = await this.#importView();
      const newView = view === this.#view ? undefined : view;
      if (await this.bench.replaceEngine((io) => this.#prepare(scene, io), newView)) {
        this.#view = view;
        this.#fromStart = false;
      } else this.#isWanted = true;
      return { is: "current" };
    } catch (error) {
      return error instanceof Dropped ? { is: "cancelled" } : { is: "broken", error };
    }
  }

  async #prepare(scene: Scene, io: Io) {
    const { game } = this.bench;
    const old = game.engine;
    const wasPaused = old.paused;
    const short = this.#fellShort;
    const wanted = short?.engine === old && short.at === old.tick ? short.of : old.tick;
    const began = performance.now();
    // The moment waits for its replay, which might otherwise never catch up.
    old.paused = true;
    try {
      const timeline = await rerun(game.timeline, scene, io);
      const { engine } = timeline;
      if (this.#fromStart || !this.hasScene) timeline.branch();
      const target = Math.min(wanted, timeline.end);
      await replayTo(engine, target, () => {
        if (performance.now() - began < PATIENCE) return;
        this.#isWanted ||= game.engine !== old;
        if (this.#isWanted || this.status.is === "cancelled") throw new Dropped();
        this.#set({ is: "replaying", tick: engine.tick, target });
      });
      this.#fellShort = engine.tick < target ? { engine, at: engine.tick, of: target } : undefined;
      return { timeline, scene };
    } finally {
      old.paused &&= wasPaused;
    }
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
