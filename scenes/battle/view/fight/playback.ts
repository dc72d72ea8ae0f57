import type { Scene, Timeline } from "tickloom";
import { Battle, STAGES, StageReached } from "tickloom/components/battle";
import type { Stage } from "tickloom/io/browser";
import { sidesToChoose } from "tickloom/systems/battle";
import { Chapters, shownBattle, Telling } from "../../look/parts.ts";
import { battleInArena } from "./bare.ts";

/** Fast enough that a whole battle takes about half a minute. */
const BACKWARD = -4;
/** A turn takes about half a second. `engine.step` would draw every tick, and freeze the page. */
const SKIPPING = 16;

export interface Chapter {
  readonly turn: number;
  readonly stage: (typeof STAGES)[number];
  readonly replacing: boolean;
  readonly tick: number;
}

export async function openAndPlay(stage: Stage, scene: string | Promise<Scene>): Promise<void> {
  if (await stage.open(scene)) play(stage);
}

function play({ engine }: Stage): void {
  engine.paused = false;
  if (engine.timeScale <= 0) engine.timeScale = 1;
}

/** Moves through a battle on its timeline, passing over the time that people took to choose. */
export class Playback {
  /** Every stage on record, those after the present tick included. */
  chapters: Chapter[] = [];
  mode: "plain" | "backward" | "replay" = "plain";
  #timeline: Timeline | undefined;
  /** While skipping: the tick at which it began, and the speed to go back to. */
  #skip: { readonly from: number; readonly timeScale: number } | undefined;
  #wasPausedAtChoice = false;

  constructor(private readonly stage: Stage) {
    // Within the frame, whose other ticks might otherwise hold the old choice.
    stage.watch(StageReached, () => this.#stopAtChoice());
  }

  /** The index of the chapter that the world is in. */
  get present(): number {
    return this.stage.engine.world.list(Chapters).length - 1;
  }

  get isInPast(): boolean {
    return this.stage.engine.tick < this.stage.timeline.end;
  }

  /** Call it in each frame. */
  update(): void {
    this.#readChapters();
    const { engine, timeline } = this.stage;
    // From a pause at a choice, the page's own Play asks to see the old one.
    if (this.#wasPausedAtChoice && this.#isRunningInPast()) this.replay();
    this.#stopAtChoice();
    this.#wasPausedAtChoice = engine.paused && this.#isAtChoice();
    if (this.#skip && this.#isSkipOver(this.#skip.from)) this.#endSkip();
    const { busyAt, isOn } = engine.world.resource(Telling);
    const isIdle = isOn && busyAt < engine.tick;
    if (this.mode === "backward") {
      if (engine.timeScale >= 0) this.mode = "plain";
      else if (this.present <= 0) this.jumpTo(0);
      else if (isIdle) timeline.seek(busyAt);
    } else if (this.mode === "replay") {
      if (!this.isInPast || engine.timeScale < 0) this.mode = "plain";
      else if (isIdle && !engine.paused) timeline.seek(this.#tickOf(this.present + 1));
    }
  }

  jumpTo(chapter: number): void {
    this.pause();
    this.stage.timeline.seek(this.#tickOf(chapter));
  }

  pause(): void {
    this.play();
    this.stage.engine.paused = true;
  }

  play(): void {
    this.#endSkip();
    this.mode = "plain";
    play(this.stage);
  }

  /** Discards all that came after, for a new choice. */
  playAnew(): void {
    this.play();
    this.stage.timeline.branch();
  }

  playBackward(): void {
    this.play();
    this.mode = "backward";
    this.stage.engine.timeScale = BACKWARD;
  }

  replay(): void {
    this.play();
    this.mode = "replay";
  }

  /** Hurries to the next turn or choice or, going backward, to the start. */
  skip(): void {
    const { engine } = this.stage;
    if (engine.timeScale < 0) {
      this.jumpTo(0);
      return;
    }
    if (this.mode === "replay") this.replay();
    else this.play();
    this.#skip = { from: engine.tick, timeScale: engine.timeScale };
    engine.timeScale = SKIPPING;
  }

  toLatest(): void {
    this.play();
    this.stage.timeline.seek(this.stage.timeline.end);
  }

  #isAtChoice(): boolean {
    const { world } = this.stage.engine;
    const battle = battleInArena(world);
    return this.mode === "plain" && battle !== 0 && sidesToChoose(world, battle).length > 0;
  }

  #isRunningInPast(): boolean {
    const { paused, timeScale } = this.stage.engine;
    return this.mode === "plain" && this.isInPast && !paused && timeScale > 0;
  }

  /** The menu is about to ask for a choice, which the record would then make by itself. */
  #stopAtChoice(): void {
    if (!this.#isRunningInPast() || !this.#isAtChoice()) return;
    const { world, tick } = this.stage.engine;
    this.pause();
    this.stage.timeline.seek(tick + world.get(shownBattle(world), Battle).hold);
  }

  #isSkipOver(from: number): boolean {
    const { world, tick: now, status, paused, timeScale } = this.stage.engine;
    if (status !== "running" || paused || timeScale !== SKIPPING) return true;
    if (!world.resource(Telling).isOn || this.#isAtChoice()) return true;
    return this.chapters.some(
      ({ stage, replacing, tick }) =>
        stage === "WaitingForActions" && !replacing && from < tick && tick <= now,
    );
  }

  #endSkip(): void {
    const { engine } = this.stage;
    if (this.#skip && engine.timeScale === SKIPPING) engine.timeScale = this.#skip.timeScale;
    this.#skip = undefined;
  }

  #tickOf(chapter: number): number {
    return this.chapters[chapter]?.tick ?? this.stage.timeline.end;
  }

  #readChapters(): void {
    const { engine, timeline } = this.stage;
    if (timeline !== this.#timeline) {
      this.#timeline = timeline;
      this.chapters = [];
      this.#endSkip();
      this.mode = "plain";
    }
    const { length, columns } = engine.world.list(Chapters);
    // The past knows nothing of the future, so that part is kept until a new choice discards it.
    const known = this.chapters.length;
    const isSame = length === known && this.chapters.at(-1)?.tick === columns.tick[length - 1];
    if (isSame || (this.isInPast && length < known)) return;
    this.chapters = Array.from({ length }, (_, at) => ({
      turn: columns.turn[at],
      stage: STAGES[columns.stage[at]],
      replacing: columns.replacing[at] === 1,
      tick: columns.tick[at],
    }));
  }
}
