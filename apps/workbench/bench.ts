import type { Io } from "tickloom";
import type { BrowserHost, Game, Prepare, View } from "tickloom/io/browser";
import type { LobbyOptions } from "tickloom/io/lobby";
import type { Point } from "tickloom/io/render";
import type { ViteHotContext } from "vite/types/hot.d.ts";
import type { Demo } from "./catalogue.ts";

/** What the workbench is given of the project that it serves. */
export interface Project {
  readonly host: BrowserHost;
  /** The text of each `*.demo.json`, by its path from the project's root. */
  readonly demoFiles: Readonly<Record<string, string>>;
  /** The path of each scene file. These fill the gallery of a project with no demo file. */
  readonly sceneFiles: readonly string[];
  /** The path of each Tiled map, world and project, and of each LDtk project. */
  readonly mapFiles?: readonly string[];
  /** The path of each `*.demo.webp`. */
  readonly pictureFiles?: readonly string[];
  /** Where its rooms are, and what its games' identities are. */
  readonly online?: LobbyOptions;
  /** The line to the development server. A built site has none. */
  readonly hot?: ViteHotContext;
}

/** What every panel and tool works with. It lasts as long as the page. */
export interface Bench {
  readonly project: Project;
  /** `demo.scene` is the scene's file, and `demo.view` the view's, from the project's root. */
  readonly demo: Demo;
  /**
   * The same object throughout, though its `engine`, `timeline` and `scene` are replaced. If the
   * demo's scene could not be read, it plays an empty one until `replaceEngine` brings a good one.
   */
  readonly game: Game;
  readonly selection: Selection;
  /** Where the game gets its scenes and modules: after `useHost`, as they are now. */
  readonly host: BrowserHost;

  /** The topmost entity that is drawn at a point of the world, or 0. `pointer` tells which camera it is seen by. */
  pick(point: Point, pointer?: MouseEvent): number;
  /** Gives it a tab. */
  addPanel(panel: Panel): void;
  /** Opens the tools, and brings a panel to the front. */
  showPanel(id: string): void;
  /** Gives it a button above the view. */
  addTool(tool: PointerTool): void;
  /** Makes a tool the one that gets the pointer. `"play"` and `"select"` are always there. */
  useTool(id: string): void;
  /** More IO for every engine of the game, called after the page's. Gives its undoing. */
  addIo(io: Io): () => void;
  useHost(host: BrowserHost): void;

  /**
   * `game.replace`: the game plays on while `prepare` makes an engine and brings it to some tick.
   * Rejects if `prepare` does, and gives false if a later call or a restart has overtaken it.
   * Give `view` when modules were imported afresh, since the old view holds the old definitions.
   */
  replaceEngine(prepare: Prepare, view?: View): Promise<boolean>;
  /** Fetches an image or a sound again, if the game uses it. `path` starts at the project's root. */
  reloadAsset(path: string): void;
  /** Shows an error over the view until the next `replaceEngine`. Gives a function that takes it down. */
  showError(heading: string, error: unknown): () => void;
  /** Shows an element over the view, such as progress with a Cancel button, until it is removed. */
  showNotice(element: HTMLElement): void;
}

export interface Selection {
  /** The selected entity, or 0: also at ticks in which it is not alive. */
  readonly id: number;
  select(id: number): void;
  /** After each `select`. Gives its undoing. */
  onChange(listener: () => void): () => void;
}

export interface Panel {
  readonly id: string;
  /** The text of its tab. */
  readonly title: string;
  /** In a narrow window all panels share one dock, under the view. */
  readonly dock: "left" | "right" | "bottom";
  /** CSS pixels that it would like across a side dock, or down the bottom one. */
  readonly size?: number;
  /** Called once, when it is first shown. `element` has a fixed size, and is hidden with its tab. */
  mount(element: HTMLElement): void | Promise<void>;
}

/** While it is in use, the pointer on the view goes to it and not to the game. */
export interface PointerTool {
  readonly id: string;
  /** The text of its button. */
  readonly title: string;
  /** One line on how to use it. */
  readonly hint: string;
  /** A CSS cursor. */
  readonly cursor?: string;
  /** Controls of its own, such as a choice of prefab, shown by the buttons while it is in use. */
  readonly options?: HTMLElement;
  /** Points are in the world. Without a `Drag` in answer, dragging pans the view. */
  press(point: Point, event: PointerEvent): Drag | undefined;
  /** Draws over the view in each frame, in CSS pixels; `toCanvas` gives a world point's. */
  draw?(context: CanvasRenderingContext2D, toCanvas: (point: Point) => Point): void;
}

export interface Drag {
  /** Shown over the view, when the press did not do what it seemed to ask for. */
  readonly remark?: string;
  move?(point: Point, event: PointerEvent): void;
  release?(point: Point, event: PointerEvent): void;
  /** Escape was pressed, or the browser took the pointer away. */
  cancel?(): void;
}
