import { type Component, defineSystem, type System, type World } from "tickloom";
import { Cell, Grid } from "tickloom/components/grid";
import { Ghost, Hero, Mode, Walker } from "tickloom/components/maze";
import { stepsToHero } from "./chart.ts";
import { isOnTheHunt } from "./choose-modes.ts";
import { dueAmong, isPlaying } from "./keep-time.ts";

/** A hunting ghost that is about to step: what it knows, and what it can decide. Do not keep it. */
export interface Mind {
  readonly id: number;
  readonly hero: { readonly column: number; readonly row: number; readonly heading: number };
  /** By the shortest path. */
  readonly stepsToHero: number;
  /** A cell in a wall or off the map stands for the nearest open one. */
  goTo(column: number, row: number): void;
  /** Away from the hero. */
  retreat(): void;
  /** Straight on or, if that is blocked, any way at random. */
  roam(): void;
}

/** A system for a plugin's `early` phase, which decides for each ghost that has `component`. */
export function definePersonality(
  component: Component,
  decide: (ghost: Mind, world: World) => void,
): System {
  return defineSystem({
    name: `decideAs${component.name}`,
    when: isPlaying,
    run(world) {
      const { mode } = world.columns(Ghost);
      let mind: GhostMind | undefined;
      const ids = dueAmong(world, world.ranges(component, Ghost, Cell));
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index];
        if (!isOnTheHunt(mode[id])) continue;
        mind ??= new GhostMind(world);
        mind.id = id;
        decide(mind, world);
      }
    },
  });
}

class GhostMind implements Mind {
  id = 0;
  readonly hero: Mind["hero"];
  readonly #ghosts;
  readonly #cells;
  readonly #width: number;
  readonly #height: number;
  #steps: Readonly<Int32Array> | undefined;

  constructor(private readonly world: World) {
    const hero = world.only(Hero);
    const { column, row } = world.columns(Cell);
    const { heading } = world.columns(Walker);
    this.hero = { column: column[hero], row: row[hero], heading: heading[hero] };
    this.#ghosts = world.columns(Ghost);
    this.#cells = world.columns(Cell);
    ({ width: this.#width, height: this.#height } = world.resource(Grid));
  }

  get stepsToHero(): number {
    const { column, row } = this.#cells;
    this.#steps ??= stepsToHero(this.world);
    return this.#steps[row[this.id] * this.#width + column[this.id]];
  }

  goTo(column: number, row: number): void {
    const { mode, targetColumn, targetRow } = this.#ghosts;
    mode[this.id] = Mode.hunting;
    targetColumn[this.id] = Math.max(0, Math.min(this.#width - 1, Math.round(column)));
    targetRow[this.id] = Math.max(0, Math.min(this.#height - 1, Math.round(row)));
  }

  /** Only the start of a retreat lets it reverse, or it would dither at one distance. */
  retreat(): void {
    const { mode, mayReverse } = this.#ghosts;
    if (mode[this.id] !== Mode.retreating) mayReverse[this.id] = 1;
    mode[this.id] = Mode.retreating;
  }

  roam(): void {
    this.#ghosts.mode[this.id] = Mode.roaming;
  }
}
