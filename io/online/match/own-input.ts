import {
  AWAY,
  CONTROLS,
  CommandRefused,
  type EmittedEvent,
  type Engine,
  isPlace,
  LocalInput,
  ownInputOf,
  ownInputProblem,
  type TickInput,
  withChanges,
} from "tickloom";
import type { Settings } from "../options.ts";
import { LARGEST_COMMANDS, MOST_COMMANDS, STICK_STEPS } from "../wire/input-codec.ts";

type Commands = NonNullable<TickInput["commands"]>;

/** In steps. A place takes twice the bytes of a stick, so a congested link gets only some of its moves. */
const LONGEST_PUT_OFF = 2;

/** What the person at this machine does, as input for their seat. They are local player 1. */
export class OwnInput {
  readonly #local: LocalInput;
  /** The levels that the seat has, which are the local ones rounded. */
  #levels: ReadonlyMap<string, number>;
  #isJoining: boolean;
  /** A move of the pointer or a finger that no step has had, and for how many it has waited. */
  #putOff: { readonly controls: TickInput["controls"]; readonly steps: number } | undefined;
  /** Those that did not fit into the last step. */
  readonly #commands: Commands[number][] = [];

  constructor(
    private readonly engine: Engine,
    private readonly player: number,
    levels: ReadonlyMap<string, number>,
    private readonly tell: (event: EmittedEvent) => void,
    private readonly script: Settings["script"],
  ) {
    this.#local = new LocalInput(engine, levels);
    this.#levels = levels;
    this.#isJoining = levels.has(AWAY);
  }

  get hasCommands(): boolean {
    return this.#commands.length > 0 || this.engine.live.commands.length > 0;
  }

  /** Undefined if nothing has happened. */
  take(step: number, isCongested = false): TickInput | undefined {
    const input = this.script ? this.script(step) : this.#sample(isCongested);
    if (!this.#isJoining) return input;
    this.#isJoining = false;
    this.#levels = withChanges(this.#levels, { [AWAY]: 0 });
    return { ...input, controls: { ...input?.controls, [AWAY]: 0 } };
  }

  #sample(isCongested: boolean): TickInput | undefined {
    const taken = this.#local.take();
    const changes = Object.entries({ ...this.#putOff?.controls, ...ownInputOf(taken, 1).controls })
      .map(([control, level]) => [control, this.#rounded(control, level)] as const)
      .filter(([control, level]) => level !== (this.#levels.get(control) ?? 0));
    for (const command of taken.commands ?? []) this.#queue(command);
    const commands = this.#takeCommands();
    const steps = this.#putOff?.steps ?? 0;
    this.#putOff = undefined;
    if (changes.length === 0) return commands && { commands };
    const controls = Object.fromEntries(changes);
    const isMereMove = !commands && changes.every(([control]) => isPlace(control));
    if (isCongested && isMereMove && steps < LONGEST_PUT_OFF) {
      this.#putOff = { controls, steps: steps + 1 };
      return undefined;
    }
    this.#levels = withChanges(this.#levels, controls);
    return commands ? { controls, commands } : { controls };
  }

  /** To what fits in few bytes, and is finer than a hand can tell. */
  #rounded(control: string, level: number): number {
    const isStick = CONTROLS.has(control) || this.engine.input.actions.includes(control);
    // Adding zero turns -0 into 0.
    return (isStick ? Math.round(level * STICK_STEPS) / STICK_STEPS : Math.fround(level)) + 0;
  }

  #queue({ name, values, player = 1 }: Commands[number]): void {
    const command = { name, values };
    const reason =
      player !== 1 && player !== this.player
        ? `player ${player} is at another machine.`
        : sizeOf([command]) > LARGEST_COMMANDS
          ? `online, a command holds at most ${LARGEST_COMMANDS / 1024} KiB.`
          : ownInputProblem({ commands: [command] }) && "an online match cannot be edited.";
    if (!reason) this.#commands.push(command);
    else
      this.tell({
        type: CommandRefused,
        tick: this.engine.tick,
        values: { command: name, reason },
      });
  }

  #takeCommands(): Commands | undefined {
    const waiting = this.#commands;
    let count = Math.min(waiting.length, MOST_COMMANDS);
    while (count > 1 && sizeOf(waiting.slice(0, count)) > LARGEST_COMMANDS) count >>= 1;
    return count > 0 ? waiting.splice(0, count) : undefined;
  }
}

/** A little more than they take on the wire. */
function sizeOf(commands: Commands): number {
  return new TextEncoder().encode(JSON.stringify(commands)).length;
}
