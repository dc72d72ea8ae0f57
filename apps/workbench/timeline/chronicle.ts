import { type EmittedEvent, type Engine, packColour, type Timeline, type World } from "tickloom";
import { isSameProbe, type Probe } from "./probe.ts";

/** A value over time. `values[0]` is that of the timeline's start. */
export interface Track {
  readonly probe: Probe;
  readonly values: (number | null)[];
  /** The levels of text and row names, in the order first seen. */
  readonly levels: Map<unknown, number>;
}

/**
 * The events and plotted values of every tick on record. It notes the ticks that are played, and
 * runs the others again in a fork, so it also knows what came before it was asked.
 */
export class Chronicle {
  /** By name, the ticks in which each event was emitted. */
  readonly events = new Map<string, Set<number>>();
  readonly tracks: Track[] = [];
  /** Changes whenever anything here does. */
  version = 0;
  #timeline: Timeline | undefined;
  #start = 0;
  #end = 0;
  /** Whether each tick has been noted, from the start. All before `#next` have. */
  #noted: boolean[] = [];
  #next = 0;
  #fork: Engine | undefined;

  /** The share of history that has been noted without a gap, from 0 to 1. */
  get progress(): number {
    return Math.min(1, (this.#next - this.#start) / (this.#end - this.#start + 1));
  }

  toggle(probe: Probe): void {
    const index = this.tracks.findIndex((track) => isSameProbe(track.probe, probe));
    if (index >= 0) this.tracks.splice(index, 1);
    else {
      this.tracks.push({ probe, values: [], levels: new Map() });
      this.#noteAgainFrom(this.#start);
    }
    this.version++;
  }

  /** After each tick that the timeline's own engine plays. */
  notePlayed(timeline: Timeline, events: readonly EmittedEvent[]): void {
    const { world, tick } = timeline.engine;
    // It may have taken the place of the tick that was last.
    if (tick === timeline.end && tick <= this.#end) this.#forgetFrom(tick);
    this.#follow(timeline);
    this.#note(world, events);
  }

  /** Notes one more of the ticks that were not played. False if none is left. */
  catchUp(timeline: Timeline): boolean {
    this.#follow(timeline);
    while (this.#noted[this.#next - this.#start]) this.#next++;
    if (this.#next > this.#end) {
      this.#dropFork();
      return false;
    }
    if (!this.#fork || this.#fork.tick >= this.#next) {
      this.#dropFork();
      this.#fork = timeline.fork(this.#next - 1, {
        onTickEnd: ({ world }, events) => this.#note(world, events),
      });
      if (this.#fork.tick === this.#start) this.#note(this.#fork.world, []);
      return true;
    }
    return this.#fork.step() > 0;
  }

  #dropFork(): void {
    this.#fork?.world.dispose();
    this.#fork = undefined;
  }

  #follow(timeline: Timeline): void {
    if (timeline !== this.#timeline || timeline.start !== this.#start) {
      this.#timeline = timeline;
      this.#start = timeline.start;
      this.events.clear();
      this.#forgetFrom(timeline.start);
    } else if (timeline.end < this.#end) this.#forgetFrom(timeline.end + 1);
    this.#end = timeline.end;
  }

  #note(world: World, events: readonly EmittedEvent[]): void {
    const index = world.tick - this.#start;
    if (index < 0) return;
    let previous: object | undefined;
    for (const { type } of events) {
      if (type === previous) continue;
      previous = type;
      this.events.set(type.name, (this.events.get(type.name) ?? new Set<number>()).add(world.tick));
    }
    for (const track of this.tracks) track.values[index] = levelOf(track, track.probe.read(world));
    this.#noted[index] = true;
    this.version++;
  }

  #forgetFrom(tick: number): void {
    for (const [name, ticks] of this.events) {
      for (const at of ticks) if (at >= tick) ticks.delete(at);
      if (ticks.size === 0) this.events.delete(name);
    }
    for (const { values } of this.tracks) values.splice(Math.max(0, tick - this.#start));
    this.#noteAgainFrom(tick);
  }

  #noteAgainFrom(tick: number): void {
    this.#noted.splice(Math.max(0, tick - this.#start));
    this.#next = Math.max(this.#start, Math.min(this.#next, tick));
    this.#dropFork();
    this.version++;
  }
}

function levelOf({ probe, levels }: Track, value: unknown): number | null {
  if (value === undefined) return null;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "boolean") return Number(value);
  const { shape } = probe.field;
  if (shape.kind === "enum") return shape.names.indexOf(value as string);
  if (shape.kind === "colour") return packColour(value as string);
  if (!levels.has(value)) levels.set(value, levels.size);
  return levels.get(value) ?? null;
}
