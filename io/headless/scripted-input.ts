import { CONTROLS, type Engine, type Io, messageOf, Name, unknownName } from "tickloom";
import type { InputScript, ScriptEntry } from "./script.ts";

type Path = readonly (string | number)[];

/**
 * Plays a script. An entry is delivered for its tick, or at once when the world waits for input;
 * one without a tick only when the world waits.
 */
export class ScriptedInput implements Io {
  /** Both hold indices into the script, with the next entry last. */
  readonly #timed: number[];
  readonly #untimed: number[];
  /** The controls, and the actions of every scene so far: a key may be let go after a load. */
  readonly #names = new Set(CONTROLS);
  /** By player and control. */
  readonly #levels = new Map<string, number>();
  readonly #tapped: [player: number, control: string][] = [];
  /** The most that any scene so far has had, for the same reason as `#names`. */
  #players = 1;
  #furthestTick = 0;
  /** Whether this poll has done something that wakes a waiting world. */
  #heard = false;

  constructor(private readonly script: InputScript) {
    const indices = [...script.inputs.keys()];
    const tickOf = (index: number) => script.inputs[index].tick ?? 0;
    this.#untimed = indices.filter((index) => tickOf(index) === 0).reverse();
    this.#timed = indices
      .filter((index) => tickOf(index) > 0)
      .sort((a, b) => tickOf(b) - tickOf(a) || b - a);
  }

  /** How many entries have not been delivered yet. */
  get remaining(): number {
    return this.#timed.length + this.#untimed.length;
  }

  onReset(engine: Engine): void {
    for (const action of engine.input.actions) this.#names.add(action);
    this.#players = Math.max(this.#players, engine.input.players.length);
  }

  onTickEnd(engine: Engine): void {
    this.#furthestTick = Math.max(this.#furthestTick, engine.tick);
  }

  pollInput(engine: Engine): void {
    // After a rewind the timeline supplies what was delivered before.
    if (engine.tick < this.#furthestTick) return;
    this.#heard = false;
    for (const [player, control] of this.#tapped) this.#set(engine, player, control, 0);
    this.#tapped.length = 0;
    this.#deliverUpTo(engine, engine.tick + 1);
    while (engine.status === "waiting" && !this.#heard && this.remaining > 0) {
      const [timed = Infinity, untimed = Infinity] = [this.#timed.at(-1), this.#untimed.at(-1)];
      if (untimed < timed) this.#deliver(engine, this.#untimed.pop() as number);
      else this.#deliverUpTo(engine, this.#nextTick);
    }
  }

  get #nextTick(): number {
    const index = this.#timed.at(-1);
    return index === undefined ? Infinity : (this.script.inputs[index].tick as number);
  }

  #deliverUpTo(engine: Engine, tick: number): void {
    while (this.#nextTick <= tick) this.#deliver(engine, this.#timed.pop() as number);
  }

  #deliver(engine: Engine, index: number): void {
    const entry = this.script.inputs[index];
    const place = ["inputs", index];
    const { player = 1 } = entry;
    if (entry.join || entry.leave) this.#seat(engine, player, entry.join ? "join" : "leave");
    else if (player > this.#players) {
      const advice = `Set the scene's "players" to ${player} or more.`;
      throw this.#error([...place, "player"], `there is no player ${player}. ${advice}`);
    }
    if (entry.pointer) {
      const moved = entry.finger ? `Finger${entry.finger}` : "Pointer";
      this.#set(engine, player, `${moved}X`, entry.pointer.x);
      this.#set(engine, player, `${moved}Y`, entry.pointer.y);
    }
    for (const [name, level] of Object.entries(entry.set ?? {})) {
      this.#set(engine, player, this.#known(name, [...place, "set", name]), level);
    }
    for (const key of ["press", "release", "tap"] as const) {
      const written = entry[key] ?? [];
      for (const [item, name] of [written].flat().entries()) {
        this.#known(name, Array.isArray(written) ? [...place, key, item] : [...place, key]);
        this.#set(engine, player, name, key === "release" ? 0 : 1);
        if (key === "tap") this.#tapped.push([player, name]);
      }
    }
    if (entry.command !== undefined) this.#send(engine, entry.command, entry, place);
  }

  #seat(engine: Engine, player: number, change: "join" | "leave"): void {
    const isPresent = engine.input.players[player - 1]?.isPresent;
    if (engine.world.scene.players && isPresent === (change === "leave")) this.#heard = true;
    engine.controls.player(player)[change]();
  }

  #set(engine: Engine, player: number, control: string, level: number): void {
    const key = `${player} ${control}`;
    const isBound = player <= engine.input.players.length && engine.input.binds(control);
    if (isBound && level !== (this.#levels.get(key) ?? 0)) this.#heard = true;
    this.#levels.set(key, level);
    engine.controls.player(player).set(control, level);
  }

  #known(name: string, place: Path): string {
    if (this.#names.has(name)) return name;
    // Reversed, so that a list of choices starts with the scene's own actions.
    throw this.#error(place, unknownName("control or action", name, [...this.#names].reverse()));
  }

  #send(engine: Engine, name: string, { with: written, player }: ScriptEntry, place: Path): void {
    const { commands } = engine.world.scene.catalogue;
    const command = commands.get(name);
    if (!command) {
      throw this.#error([...place, "command"], unknownName("command", name, commands.keys()));
    }
    const values = Object.entries(written ?? {}).map(([key, value]) => {
      const isReference = command.fields[key]?.shape?.kind === "entity";
      return [key, isReference ? this.#entities(engine, value, [...place, "with", key]) : value];
    });
    try {
      engine.send(command, Object.fromEntries(values), player);
    } catch (thrown) {
      throw this.#error([...place, "with"], messageOf(thrown));
    }
    this.#heard = true;
  }

  /** A script names entities, as a scene does. */
  #entities(engine: Engine, written: unknown, place: Path): unknown {
    if (Array.isArray(written)) {
      return written.map((item, index) => this.#entities(engine, item, [...place, index]));
    }
    if (typeof written !== "string") return written ?? 0;
    const id = engine.find(written);
    if (id !== 0) return id;
    const names = Array.from(engine.find(Name), (named) => engine.get(named, Name).value);
    throw this.#error(place, unknownName("entity", written, names));
  }

  #error(place: Path, message: string): Error {
    return this.script.errorAt?.(place, message) ?? new Error(`inputs[${place[1]}]: ${message}`);
  }
}
