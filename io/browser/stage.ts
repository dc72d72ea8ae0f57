import type { Engine, EventType, Fields, Frame, Scene, Timeline, Values } from "tickloom";
import type { Lobby } from "tickloom/io/lobby";
import type { Renderer } from "tickloom/io/render";

/** Milliseconds, averaged over the last moments. */
export interface Timings {
  /** Running one tick. */
  readonly tick: number;
  /** From one frame to the next. */
  readonly frame: number;
}

/** What a view is given. It stays mounted through scene loads, rewinds, `restart` and `open`. */
export interface Stage {
  /** `restart` and `open` replace the engine and the timeline, so do not keep them. */
  readonly engine: Engine;
  readonly timeline: Timeline;
  readonly renderer: Renderer;
  /** What the engine started with: the first scene, or the last one given to `open`. */
  readonly scene: Scene;
  readonly canvas: HTMLCanvasElement;
  /** The view's own element. It covers the canvas, and only its children catch the pointer. */
  readonly root: HTMLElement;
  /** Where key presses count, if that is not the whole window. */
  readonly keyboard?: EventTarget;
  readonly timings: Timings;
  /** The way online, and who is there. It comes a moment after the first scene for several players. */
  readonly lobby?: Lobby;
  /** Aborted at unmount. Give it to `addEventListener`. */
  readonly signal: AbortSignal;

  /** Before each tick, and in each frame while the world waits: the moment to work `engine.controls`. */
  onInput(listener: (engine: Engine) => void): () => void;
  /** After each frame is drawn, also while paused, waiting or stopped. Gives its undoing. */
  onFrame(listener: (frame: Frame) => void): () => void;
  /** After the world was replaced or jumped: a scene load, a seek, `restart` or `open`. */
  onReset(listener: () => void): () => void;
  /** Like `engine.watch`, but carries over to each new engine. A seek sends no events. */
  watch<F extends Fields>(
    type: EventType<F>,
    listener: (event: Readonly<Values<F>>) => void,
  ): () => void;

  /** Plays `scene` from its start, with a new history. */
  restart(): void;
  /**
   * Plays another scene in a new engine: a path from the present scene's file, or a variant from
   * `scene.with`. The last call wins. If it cannot load, the game plays on, the player is told
   * why, and the result is false.
   */
  open(scene: string | Scene | Promise<Scene>): Promise<boolean>;
  /** The URL of a file, by its path from the scene's file. */
  assetUrl(path: string): string;
}

type Cleanup = () => void;

/** The DOM of a game. It reads the world, and changes it only by controls and commands. */
// biome-ignore lint/suspicious/noConfusingVoidType: most views have nothing to return
export type View = (stage: Stage) => void | Cleanup | Promise<void | Cleanup>;

/** Gives `view` back as it is, so that its `stage` has a type without an annotation. */
export function defineView(view: View): View {
  return view;
}
