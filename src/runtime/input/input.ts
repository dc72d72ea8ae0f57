import type { RowOf, Rows } from "../../ecs/table.ts";
import { unknownName } from "../../text/suggest.ts";
import type { JsonObject } from "../json.ts";
import { isDown, POINTER_BUTTONS, POINTER_X, POINTER_Y } from "./control-names.ts";
import type { InputMap } from "./input-map.ts";

/** The level of each control, by name. One that is missing is at 0. */
export type Levels = Readonly<Record<string, number>>;

export type SentCommand = { readonly name: string; readonly values: JsonObject };

/** All that reaches one tick from outside. */
export type TickInput = {
  /** Only the controls whose level changed. */
  readonly controls?: Levels;
  readonly commands?: readonly SentCommand[];
};

export const NO_INPUT: TickInput = Object.freeze({});

interface Binding {
  readonly negative: readonly string[];
  readonly positive: readonly string[];
  readonly analog: readonly string[];
}

/** The scene's actions and axes, as they stand in this tick. */
export class Input {
  /** @internal Never changed in place, so it can be shared. Holds no zeros. */
  levels: ReadonlyMap<string, number> = new Map();
  #before = this.levels;
  readonly #bindings = new Map<string, Binding>();
  readonly #bound = new Set<string>();

  /** @internal */
  constructor(map: Rows<RowOf<typeof InputMap>>) {
    for (const name of map.names) {
      const row = map.get(name);
      const {
        negative = [],
        positive = [],
        analog = [],
      } = Array.isArray(row) ? { positive: row } : row;
      // An action's own name is a control too, for scripts and on-screen buttons.
      this.#bindings.set(name, { negative, positive, analog: [...analog, name] });
      for (const control of [name, ...negative, ...positive, ...analog]) this.#bound.add(control);
    }
    if (POINTER_BUTTONS.some((control) => this.#bound.has(control))) {
      this.#bound.add(POINTER_X).add(POINTER_Y);
    }
  }

  /** The names of the scene's actions and axes. */
  get actions(): string[] {
    return [...this.#bindings.keys()];
  }

  /** True in every tick in which the action is down. A stick or trigger is down from halfway. */
  held(action: string): boolean {
    return isDown(this.#levelOf(action, this.levels));
  }

  /** True in the one tick in which the action went down. */
  pressed(action: string): boolean {
    return this.held(action) && !isDown(this.#levelOf(action, this.#before));
  }

  /** True in the one tick in which the action came up. */
  released(action: string): boolean {
    return !this.held(action) && isDown(this.#levelOf(action, this.#before));
  }

  /** From -1 to 1. Opposite keys cancel. */
  axis(name: string): number {
    return this.#levelOf(name, this.levels);
  }

  /** Where the mouse or touch last was, in world coordinates. */
  get pointer(): { readonly x: number; readonly y: number } {
    if (!this.binds(POINTER_X)) {
      throw new Error(
        `The pointer is recorded only in a scene that uses it. Bind an action in "input" to "Pointer" or "PointerOver".`,
      );
    }
    return { x: this.levels.get(POINTER_X) ?? 0, y: this.levels.get(POINTER_Y) ?? 0 };
  }

  /** Whether the scene has this action or axis, or listens to this control. */
  binds(name: string): boolean {
    return this.#bound.has(name);
  }

  /** @internal */
  beginTick(changes: Levels | undefined): void {
    this.#before = this.levels;
    if (!changes) return;
    const levels = new Map(this.levels);
    for (const [control, level] of Object.entries(changes)) {
      if (level === 0) levels.delete(control);
      else levels.set(control, level);
    }
    this.levels = levels;
  }

  /** @internal */
  load(levels: ReadonlyMap<string, number>): void {
    this.levels = levels;
    this.#before = levels;
  }

  #levelOf(name: string, levels: ReadonlyMap<string, number>): number {
    const binding = this.#bindings.get(name);
    if (!binding) {
      throw new Error(`The scene's "input": ${unknownName("action", name, this.#bindings.keys())}`);
    }
    let level = highest(binding.positive, levels) - highest(binding.negative, levels);
    for (const control of binding.analog) level += levels.get(control) ?? 0;
    return Math.max(-1, Math.min(1, level));
  }
}

function highest(controls: readonly string[], levels: ReadonlyMap<string, number>): number {
  let most = 0;
  for (const control of controls) most = Math.max(most, levels.get(control) ?? 0);
  return most;
}
