import { defineCache, type World } from "tickloom";
import { Bounds } from "./bounds.ts";
import { IdBuffer } from "./buffers.ts";
import { type Crossing, type Crossings, TickCrossings } from "./crossings.ts";
import { Grid } from "./grid.ts";
import type { Hit } from "./hits.ts";
import { BodyMover, MOST_HITS, type Mover } from "./mover.ts";
import { BodyResponses, type Responses } from "./responses.ts";
import { Motion, TickWorkspace, type Workspace } from "./workspace.ts";

/** A time that comes before all of a body's hits. */
const BEFORE_ALL = -1;
/** Moves that may be redone in a tick, and how many more for each body. A heap could take any number. */
const SPARE_MOVES = 512;
const MOVES_PER_BODY = 2;
/** A body that stops short may be in the way of the next, and so on, this many times. */
const MOST_STOPPING_ROUNDS = 8;

/**
 * Takes bodies that crossed back to the moment that they met, and moves them on from there. Their
 * new paths may cross others, so it goes in rounds, each with the next meeting of every body.
 */
export class Untangler {
  readonly #workspace: Workspace;
  readonly #crossings: Crossings;
  readonly #mover: Mover;
  readonly #responses: Responses;
  readonly #newPaths = new Grid();
  readonly #redone = new Set<number>();
  /** In this round: the time that each body goes on from. */
  readonly #restarts = new Map<number, number>();
  readonly #involved = new Set<number>();
  readonly #bounds = new Bounds();
  readonly #found = new IdBuffer();

  constructor(world: World) {
    this.#workspace = world.cache(TickWorkspace);
    this.#crossings = world.cache(TickCrossings);
    this.#mover = world.cache(BodyMover);
    this.#responses = world.cache(BodyResponses);
  }

  /** `firstPaths` has the paths of all moving colliders. Gives the bodies that it moved again. */
  untangle(firstPaths: Grid, bodyCount: number): ReadonlySet<number> {
    const { found } = this.#crossings;
    this.#redone.clear();
    let movesLeft = SPARE_MOVES + MOVES_PER_BODY * bodyCount;
    let stoppingRounds = 0;
    for (let round = 1; found.length > 0 && stoppingRounds < MOST_STOPPING_ROUNDS; round++) {
      const mustStop = round > MOST_HITS || movesLeft <= 0;
      if (mustStop) stoppingRounds++;
      this.#restarts.clear();
      this.#involved.clear();
      for (const crossing of found.splice(0).sort(byTimeAndIds)) {
        if (mustStop) this.#stop(crossing);
        else this.#settle(crossing);
      }
      for (const id of this.#restarts.keys()) {
        if (this.#metPusherEarly(id)) this.#rewind(id, BEFORE_ALL);
      }
      for (const [id, time] of this.#restarts) {
        this.#mover.resume(id, Math.max(0, time), mustStop);
        this.#redone.add(id);
        this.#involved.add(id);
      }
      movesLeft -= this.#involved.size;
      this.#findCrossings(firstPaths);
    }
    return this.#redone;
  }

  #settle(crossing: Crossing): void {
    const { body, solid, time } = crossing;
    const bodies = this.#isStoppable(solid) ? [body, solid] : [body];
    // An earlier crossing may keep this one from happening. If not, the next round finds it again.
    const mustWait = bodies.some((id) => this.#involved.has(id) || this.#restarts.has(id));
    for (const id of bodies) this.#involved.add(id);
    if (mustWait) return;

    for (const id of bodies) this.#rewind(id, time);
    this.#meet(crossing, bodies);
  }

  /** Past the limits, two bodies wait where they met. One that a pusher has trapped is left behind. */
  #stop(crossing: Crossing): void {
    const { body, solid, time } = crossing;
    if (!this.#isStoppable(solid)) return;
    this.#rewind(body, time);
    this.#rewind(solid, time);
    this.#meet(crossing, [body, solid]);
  }

  /** Unless one of the bodies had to go further back, to before they met. */
  #meet(crossing: Crossing, bodies: number[]): void {
    const { body, solid, time } = crossing;
    if (bodies.some((id) => this.#restarts.get(id) !== time)) return;
    this.#responses.meet(body, solid, time, crossing);
  }

  /** On its turn, a body meets a pusher where that ends the tick. No part of such a path is true. */
  #metPusherEarly(id: number): boolean {
    const { hits, driver, carrier, isRedone } = this.#workspace;
    for (let hit = hits.latest(id); hit && isRedone[id] === 0; hit = hit.previous) {
      if (driver[hit.solid] !== 0 && driver[hit.solid] !== carrier[id]) return true;
    }
    return false;
  }

  /** Undoes a body's hits after `time`, and all that followed from them for other bodies. */
  #rewind(id: number, time: number): void {
    const { hits } = this.#workspace;
    const twins: Hit[] = [];
    const undoLatest = (hit: Hit) => {
      this.#responses.undo(hit);
      this.#restartAt(hit.body, hit.time);
      if (hit.twin && !hit.twin.isUndone) twins.push(hit.twin);
    };
    this.#restartAt(id, time);
    for (let hit = hits.latest(id); hit && hit.time > time; hit = hit.previous) undoLatest(hit);
    for (const twin of twins) {
      for (let hit = hits.latest(twin.body); hit && !twin.isUndone; hit = hit.previous) {
        undoLatest(hit);
      }
    }
  }

  #restartAt(id: number, time: number): void {
    if (time < (this.#restarts.get(id) ?? 1)) this.#restarts.set(id, time);
  }

  #findCrossings(firstPaths: Grid): void {
    const { paths, colliders } = this.#workspace;
    const bounds = this.#bounds;
    this.#newPaths.clear();
    for (const id of this.#redone) {
      paths.bound(paths.of(id), bounds);
      this.#newPaths.add(paths.of(id), bounds, colliders.layers[id], colliders.mask[id]);
    }
    this.#newPaths.build();
    for (const id of this.#involved) this.#findCrossingsOf(id, firstPaths);
  }

  #findCrossingsOf(id: number, firstPaths: Grid): void {
    const { paths, motion, colliders } = this.#workspace;
    const found = this.#found;
    const path = paths.of(id);
    paths.bound(path, this.#bounds);
    found.length = 0;
    firstPaths.search(this.#bounds, found, colliders.mask[id]);
    this.#newPaths.search(this.#bounds, found, colliders.mask[id]);
    for (let index = 0; index < found.length; index++) {
      const near = found.ids[index];
      const other = paths.id(near);
      if (motion[other] === Motion.still || near !== paths.of(other)) continue;
      if (paths.isTrigger(near) || !paths.meet(path, near)) continue;
      if (id < other) this.#crossings.check(path, near);
      else if (!this.#involved.has(other)) this.#crossings.check(near, path);
    }
  }

  #isStoppable(id: number): boolean {
    return this.#workspace.motion[id] === Motion.moved;
  }
}

/** The order of finding depends on the grid, and must not show. */
function byTimeAndIds(a: Crossing, b: Crossing): number {
  return a.time - b.time || a.body - b.body || a.solid - b.solid;
}

export const BodyUntangler = defineCache("body untangler", (world) => new Untangler(world), {
  survivesRewind: true,
});
