import { unknownName } from "../../text/suggest.ts";
import type { Binding } from "./bindings.ts";
import { FINGERS, isDown, POINTER_X, POINTER_Y } from "./control-names.ts";
import type { Input } from "./input.ts";
import { AWAY, controlOf, STARTED } from "./players.ts";

/** A touch on the screen, in world coordinates. The mouse counts as one while its button is down. */
export interface Finger {
  /** From 1. It stays the same until the finger lifts. */
  readonly number: number;
  readonly x: number;
  readonly y: number;
  /** True in the tick in which it lands. */
  readonly pressed: boolean;
}

type LevelMap = ReadonlyMap<string, number>;

/** One player's actions and pointer, as they stand in this tick. `world.input.player(n)` gives it. */
export class PlayerInput {
  /** Players count from 1. */
  readonly number: number;
  readonly #input: Input;
  readonly #bindings: ReadonlyMap<string, Binding>;
  readonly #away: string;
  readonly #pointerX: string;
  readonly #pointerY: string;

  /** @internal */
  constructor(input: Input, number: number, bindings: ReadonlyMap<string, Binding>) {
    const own = (name: string) => controlOf(number, name);
    this.number = number;
    this.#input = input;
    this.#away = own(AWAY);
    this.#pointerX = own(POINTER_X);
    this.#pointerY = own(POINTER_Y);
    this.#bindings = bindings;
  }

  /** False for an empty seat, and after the player has left. An absent player holds nothing. */
  get isPresent(): boolean {
    return !this.#isAway(this.#input.levels);
  }

  /** True in the tick in which the player joins. In a scene's first tick, all who are present do. */
  get joined(): boolean {
    return this.#isPlaying(this.#input.levels) && !this.#isPlaying(this.#input.before);
  }

  /** True in the one tick in which a player who had joined leaves. */
  get left(): boolean {
    return !this.#isPlaying(this.#input.levels) && this.#isPlaying(this.#input.before);
  }

  /** True in every tick in which the action is down. A stick or trigger is down from halfway. */
  held(action: string): boolean {
    return isDown(this.axis(action));
  }

  /** True in the one tick in which the action went down. */
  pressed(action: string): boolean {
    return this.held(action) && !isDown(this.#levelOf(action, this.#input.before));
  }

  /** True in the one tick in which the action came up. */
  released(action: string): boolean {
    return !this.held(action) && isDown(this.#levelOf(action, this.#input.before));
  }

  /** From -1 to 1. Opposite keys cancel. */
  axis(name: string): number {
    return this.#levelOf(name, this.#input.levels);
  }

  /** Where the player's mouse or touch last was, in world coordinates. */
  get pointer(): { readonly x: number; readonly y: number } {
    if (!this.#input.binds(POINTER_X)) {
      throw new Error(
        `The pointer is recorded only in a scene that uses it. Bind an action in "input" to "Pointer" or "PointerOver".`,
      );
    }
    const { levels } = this.#input;
    return { x: levels.get(this.#pointerX) ?? 0, y: levels.get(this.#pointerY) ?? 0 };
  }

  /** The player's fingers that are on the screen, in order of number. */
  get fingers(): Finger[] {
    const { levels, before } = this.#input;
    if (!this.#input.binds(FINGERS[0])) {
      throw new Error(
        `Fingers are recorded only in a scene that uses them. Bind an action in "input" to "Finger1".`,
      );
    }
    return FINGERS.flatMap((name, index) => {
      const finger = controlOf(this.number, name);
      if (!levels.has(finger) || !this.isPresent) return [];
      const [x, y] = [levels.get(`${finger}X`) ?? 0, levels.get(`${finger}Y`) ?? 0];
      return { number: index + 1, x, y, pressed: !before.has(finger) };
    });
  }

  #isAway(levels: LevelMap): boolean {
    return this.#input.hasPlayers && levels.has(this.#away);
  }

  #isPlaying(levels: LevelMap): boolean {
    return levels.has(STARTED) && !this.#isAway(levels);
  }

  #levelOf(name: string, levels: LevelMap): number {
    const binding = this.#bindings.get(name);
    if (!binding) {
      throw new Error(`The scene's "input": ${unknownName("action", name, this.#bindings.keys())}`);
    }
    if (this.#isAway(levels)) return 0;
    let level = highest(binding.positive, levels) - highest(binding.negative, levels);
    for (const control of binding.analog) level += levels.get(control) ?? 0;
    return Math.max(-1, Math.min(1, level));
  }
}

function highest(controls: readonly string[], levels: LevelMap): number {
  let most = 0;
  for (const control of controls) most = Math.max(most, levels.get(control) ?? 0);
  return most;
}
