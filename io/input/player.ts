import { type Engine, GAMEPAD_AXES } from "tickloom";

/** Of a stick's full tilt, as for `input.held`. */
const HELD_FROM = 0.5;

/** Whatever a device reports to. */
export type Listener = Pick<Player, "binds" | "set" | "tap">;

/** What the player is holding. It outlasts an engine, so a key stays down through a restart. */
export class Player {
  readonly #held = new Map<string, number>();
  /** The controls that a menu has for now. */
  #reserved: readonly string[] = [];
  /** Buttons that a menu has had. Each is the game's again once it is seen to be up. */
  readonly #spent = new Set<string>();
  #engine: Engine | undefined;

  join(engine: Engine): void {
    if (engine === this.#engine) return;
    this.#engine = engine;
    for (const [control, level] of this.#held) engine.controls.set(control, level);
  }

  /** Whether the present scene listens to this control. */
  binds(control: string): boolean {
    return this.#engine?.input.binds(control) ?? false;
  }

  /** Passes on changes only, so that an idle device does not undo what a script has set. */
  set(control: string, given: number): void {
    const level = this.#isWithheld(control, given) ? 0 : given;
    if (level === (this.#held.get(control) ?? 0)) return;
    if (level === 0) this.#held.delete(control);
    else this.#held.set(control, level);
    this.#engine?.controls.set(control, level);
  }

  /** Whoever holds a key is playing, and not watching, even if it went down before a rewind ended. */
  poll(): void {
    for (const [control, level] of this.#held) {
      const isHeld = Math.abs(level) >= HELD_FROM && control !== "PointerOver";
      if (isHeld && this.binds(control)) this.#engine?.controls.takeOver();
    }
  }

  tap(control: string): void {
    this.#engine?.controls.tap(control);
  }

  releaseAll(): void {
    this.#held.clear();
    this.#engine?.controls.releaseAll();
  }

  reserve(controls: readonly string[]): void {
    for (const control of this.#reserved) {
      if (!GAMEPAD_AXES.includes(control)) this.#spent.add(control);
    }
    this.#reserved = controls;
  }

  #isWithheld(control: string, level: number): boolean {
    if (level === 0) this.#spent.delete(control);
    return this.#reserved.includes(control) || this.#spent.has(control);
  }
}
