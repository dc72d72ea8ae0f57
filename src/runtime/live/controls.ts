import { isDown, isPlace } from "../input/control-names.ts";
import type { Input, Levels } from "../input/input.ts";
import { AWAY, controlOf, demandPlayer, plainName, STARTED } from "../input/players.ts";
import { PlayerControls } from "./player-controls.ts";

/** Whoever is given the changes: what it listens to, and the levels that it has. */
type Listener = Pick<Input, "binds" | "levels">;

/** Changes that one control can have waiting, so that taps during a pause do not pile up. */
const LONGEST_QUEUE = 4;

/**
 * The keys, buttons and pointer as they are outside the world. IO sets them at any time; each tick
 * takes at most one press or release of each, so that a tap between two ticks is never lost.
 * A control is a name such as `"KeyA"`, or an action or axis of the scene.
 */
export class Controls extends PlayerControls {
  readonly #levels = new Map<string, number>();
  readonly #queues = new Map<string, number[]>();
  #inStep = true;
  #takesOver = false;

  set(control: string, level: number): void {
    if (!Number.isFinite(level)) throw new Error(`Cannot set "${control}" to ${level}.`);
    const queue = this.#queues.get(control) ?? [];
    const latest = queue.at(-1) ?? this.#levelOf(control);
    if (level === latest) return;
    const refines = isLasting(control) || isDown(level) === isDown(latest ?? 0);
    if (refines) queue.pop();
    // Adding zero turns -0, which a recording cannot hold, into 0.
    queue.push(level + 0);
    if (queue.length > LONGEST_QUEUE) queue.splice(0, 2);
    this.#queues.set(control, queue);
  }

  /** The controls of one player. Those of this object itself are player 1's. */
  player(number: number): PlayerControls {
    demandPlayer(number);
    return new ControlsOf(number, this);
  }

  /** For when the player leaves the window, which never hears their releases. */
  releaseAll(): void {
    for (const control of [...this.#levels.keys(), ...this.#queues.keys()]) {
      if (!isLasting(control)) this.release(control);
    }
  }

  /** Discards any recorded future at the next tick, as a press does. For a key that is still down. */
  takeOver(): void {
    this.#takesOver = true;
  }

  /** @internal Whether the player has done something new that the scene listens to. */
  hasNews(input: Listener): boolean {
    if (this.#takesOver) return true;
    for (const [control, queue] of this.#queues) {
      if (input.binds(control) && !isLasting(control) && queue.some(isDown)) return true;
    }
    return false;
  }

  /** @internal Drops what is waiting but keeps its outcome, and compares afresh with the world. */
  settle(): void {
    this.#takesOver = false;
    while (this.#queues.size > 0) this.#advance();
    this.#inStep = false;
  }

  /** @internal Forgets everything, seats and the pointer too. */
  clear(): void {
    this.settle();
    this.#levels.clear();
  }

  /** @internal For a new scene, which may listen to other controls. */
  rebind(): void {
    this.#inStep = false;
  }

  /** @internal The changes that bring the world's controls up to date, if there are any. */
  take(input: Listener): Levels | undefined {
    if (this.#inStep && this.#queues.size === 0) return undefined;
    this.#advance();
    this.#inStep = true;
    return this.#changesFrom(input);
  }

  /** Apart from `take`, where its closures would cost an allocation in every quiet tick. */
  #changesFrom(input: Listener): Levels | undefined {
    const changes = [...new Set([...this.#levels.keys(), ...input.levels.keys()])]
      .filter((control) => input.binds(control) || input.levels.has(control))
      .flatMap((control) => {
        const level = this.#levelOf(control);
        const isSame = level === undefined || level === (input.levels.get(control) ?? 0);
        return isSame ? [] : [[control, level] as const];
      });
    return changes.length > 0 ? Object.fromEntries(changes) : undefined;
  }

  /** A key that was never touched is up, but a pointer that never moved is where the world has it. */
  #levelOf(control: string): number | undefined {
    return this.#levels.get(control) ?? (isLasting(control) ? undefined : 0);
  }

  #advance(): void {
    for (const [control, queue] of this.#queues) {
      this.#levels.set(control, queue.shift() ?? 0);
      if (queue.length === 0) this.#queues.delete(control);
    }
  }
}

class ControlsOf extends PlayerControls {
  constructor(
    private readonly number: number,
    private readonly all: Controls,
  ) {
    super();
  }

  set(control: string, level: number): void {
    this.all.set(controlOf(this.number, control), level);
  }
}

/** Whether the level says how things stand, where a key's says that it is being held. */
function isLasting(control: string): boolean {
  const name = plainName(control);
  return isPlace(name) || name === AWAY || name === STARTED;
}
