import type { Engine } from "tickloom";
import { GoalEast, GoalWest, Player, type Side } from "tickloom/components/football";
import type { Stage } from "tickloom/io/browser";
import { kitOf } from "../look/style.ts";
import type { Focus } from "./scoreboard.ts";

/** Seconds: of cheering before the replay, of play that it shows, and of those in slow motion. */
const CHEER = 0.9;
const BUILD_UP = 3.5;
const FINISH = 0.8;
const SLOW_MOTION = 0.4;
/** Seconds for which the ball is shown on the line. */
const FREEZE = 0.6;
const LONGEST_FRAME = 0.25;

interface Goal {
  readonly engine: Engine;
  readonly tick: number;
  readonly scorer: string;
}

interface Showing {
  /** Where play was, and how fast it went. */
  readonly liveTick: number;
  readonly timeScale: number;
  /** A tick with a fraction. It runs on past the goal for the freeze. */
  playhead: number;
  lastFrame: number;
}

/**
 * Shows each goal again from the timeline. The engine's own time stands still and the replay seeks,
 * so no tick is played, no input is taken, and nothing that the player presses can branch history.
 * Online, time does not stand still, so a goal gets only its caption.
 */
export class InstantReplay {
  isOn = true;
  #goal: Goal | undefined;
  #showing: Showing | undefined;
  #isSeeking = false;
  #soughtTick = 0;

  constructor(
    private readonly stage: Stage,
    focus: Focus,
  ) {
    stage.watch(
      GoalWest,
      ({ match, player }) => match === focus() && this.#note(match, player, "west"),
    );
    stage.watch(
      GoalEast,
      ({ match, player }) => match === focus() && this.#note(match, player, "east"),
    );
    stage.onFrame(() => this.#advance());
    // Whoever else moves through time has taken over.
    stage.onReset(() => this.#isSeeking || this.#release());
  }

  /** What to tell the viewer, if anything. */
  get caption(): string | undefined {
    return this.#goal && `${this.#showing ? "Replay" : "Goal!"} · ${this.#goal.scorer}`;
  }

  /** Goes back to live play. */
  finish(): void {
    if (this.#showing) this.#seek(this.#showing.liveTick);
    this.#release();
  }

  #note(match: number, player: number, side: keyof typeof Side): void {
    const { engine } = this.stage;
    const { world } = engine;
    const kicker = player ? world.read(player, Player) : undefined;
    const by = kicker?.side === side ? `no. ${kicker.number}` : "own goal";
    this.#goal = { engine, tick: engine.tick, scorer: `${kitOf(world, match, side).name}, ${by}` };
  }

  #advance(): void {
    const goal = this.#goal;
    if (!goal || this.#isSeeking) return;
    const { engine } = goal;
    // Stepping forward is taking over too, though it resets nothing.
    if (this.#showing && engine.tick !== this.#soughtTick) this.#release();
    else if (this.#showing) this.#play(goal, this.#showing);
    else if (engine.tick < goal.tick + engine.world.ticksIn(CHEER) && engine.status === "running")
      return;
    else if (this.isOn && engine.onlinePlayer === undefined) this.#begin(goal);
    else this.#release();
  }

  #begin({ engine, tick }: Goal): void {
    const playhead = Math.max(this.stage.timeline.start, tick - engine.world.ticksIn(BUILD_UP));
    this.#showing = {
      liveTick: engine.tick,
      timeScale: engine.timeScale,
      playhead,
      lastFrame: performance.now(),
    };
    engine.timeScale = 0;
    this.#seek(playhead);
  }

  #play({ engine, tick }: Goal, showing: Showing): void {
    const { tickRate } = engine.world.scene;
    const now = performance.now();
    const seconds = engine.paused ? 0 : Math.min(LONGEST_FRAME, (now - showing.lastFrame) / 1000);
    const toGo = (tick - showing.playhead) / tickRate;
    showing.lastFrame = now;
    showing.playhead += seconds * tickRate * (toGo > 0 && toGo < FINISH ? SLOW_MOTION : 1);
    const isSpeedChanged = engine.timeScale !== 0;
    if (toGo < -FREEZE || isSpeedChanged || !this.isOn) this.finish();
    // By the end of the goal's own tick, the teams are back at the kick-off.
    else this.#seek(Math.min(tick - 1, Math.floor(showing.playhead)));
  }

  #seek(tick: number): void {
    this.#isSeeking = true;
    try {
      this.stage.timeline.seek(tick);
      this.#soughtTick = this.stage.engine.tick;
    } finally {
      this.#isSeeking = false;
    }
  }

  #release(): void {
    const { engine } = this.stage;
    if (this.#showing && engine.timeScale === 0) engine.timeScale = this.#showing.timeScale;
    this.#goal = undefined;
    this.#showing = undefined;
  }
}
