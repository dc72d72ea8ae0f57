import type { Input } from "../input/input.ts";
import { NO_INPUT, type TickInput, withChanges } from "../input/tick-input.ts";
import type { Engine } from "./engine.ts";

/** What is done at this machine, for a driver whose world hears of it only some ticks later. */
export class LocalInput {
  /** Of the scene at the last `take`. Another may listen to other controls. */
  #scenesInput: Input | undefined;

  constructor(
    private readonly engine: Engine,
    /** The levels that have been passed on so far. */
    public levels: ReadonlyMap<string, number> = new Map(),
  ) {}

  binds(control: string): boolean {
    return this.engine.input.binds(control);
  }

  /** The changes of `engine.controls`, and the commands sent, since the last call. */
  take(): TickInput {
    const { live, input } = this.engine;
    if (input !== this.#scenesInput) live.controls.rebind();
    this.#scenesInput = input;
    const controls = live.controls.take(this);
    const commands = live.takeCommands();
    if (controls) this.levels = withChanges(this.levels, controls);
    return controls || commands ? { controls, commands } : NO_INPUT;
  }
}
