import { type Binding, bindingsOf, type InputRows } from "./bindings.ts";
import { type Finger, PlayerInput } from "./player-input.ts";
import { demandPlayer, STARTED } from "./players.ts";
import { type Levels, withChanges } from "./tick-input.ts";

export { type Levels, NO_INPUT, type SentCommand, type TickInput } from "./tick-input.ts";

/**
 * The scene's actions and axes, as they stand in this tick. In a scene with `"players"`, they answer
 * for anyone, and `player` answers for one.
 */
export class Input {
  /** Every player of the scene, present or not. A scene without `"players"` has one. */
  readonly players: readonly PlayerInput[];
  /** @internal Whether the scene sets `"players"`. */
  readonly hasPlayers: boolean;
  /** @internal Never changed in place, so it can be shared. Holds no zeros. */
  levels: ReadonlyMap<string, number> = new Map();
  /** @internal The levels of the tick before. */
  before = this.levels;
  /** @internal */
  readonly bindings: ReadonlyMap<string, Binding>;
  readonly #bound: ReadonlySet<string>;

  /** @internal */
  constructor(map: InputRows, players?: number) {
    const { byPlayer, bound } = bindingsOf(map, players);
    this.bindings = byPlayer[0];
    this.#bound = bound;
    this.hasPlayers = players !== undefined;
    this.players = byPlayer.map((bindings, index) => new PlayerInput(this, index + 1, bindings));
  }

  /** One player's actions and pointer. Players count from 1. */
  player(number: number): PlayerInput {
    demandPlayer(number, this.players.length);
    return this.players[number - 1];
  }

  /** The names of the scene's actions and axes. */
  get actions(): string[] {
    return [...this.bindings.keys()];
  }

  /** True in every tick in which the action is down. A stick or trigger is down from halfway. */
  held(action: string): boolean {
    for (const player of this.players) if (player.held(action)) return true;
    return false;
  }

  /** True in the one tick in which the action went down. */
  pressed(action: string): boolean {
    for (const player of this.players) if (player.pressed(action)) return true;
    return false;
  }

  /** True in the one tick in which the action came up. */
  released(action: string): boolean {
    for (const player of this.players) if (player.released(action)) return true;
    return false;
  }

  /** From -1 to 1. Opposite keys cancel. Of several players, the one who pushes furthest counts. */
  axis(name: string): number {
    let furthest = 0;
    for (const player of this.players) {
      const level = player.axis(name);
      if (Math.abs(level) > Math.abs(furthest)) furthest = level;
    }
    return furthest;
  }

  /** Where the mouse or touch last was, in world coordinates. Of several players, it is the first's. */
  get pointer(): { readonly x: number; readonly y: number } {
    return this.players[0].pointer;
  }

  /** The fingers that are on the screen. Of several players, they are the first's. */
  get fingers(): Finger[] {
    return this.players[0].fingers;
  }

  /** Whether the scene has this action or axis, or listens to this control. */
  binds(name: string): boolean {
    return this.#bound.has(name);
  }

  /** @internal */
  beginTick(changes: Levels | undefined): void {
    this.before = this.levels;
    if (changes) this.levels = withChanges(this.levels, changes);
    if (this.hasPlayers && !this.levels.has(STARTED)) {
      this.levels = withChanges(this.levels, { [STARTED]: 1 });
    }
  }

  /** @internal */
  load(levels: ReadonlyMap<string, number>): void {
    this.levels = levels;
    this.before = levels;
  }

  /** @internal Held keys stay held, or this scene would see them pressed. */
  carryOver({ levels }: Input): void {
    this.load(withChanges(levels, { [STARTED]: 0 }));
  }
}
