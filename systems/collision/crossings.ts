import { defineCache } from "tickloom";
import type { Hit } from "./hits.ts";
import { Pairing } from "./pairing.ts";
import { FROM_ABOVE } from "./surroundings.ts";
import type { Normal } from "./touches.ts";
import { Motion, TickWorkspace, TOUCH_SKINS, type Workspace } from "./workspace.ts";

/** The cosine of the widest angle between two normals that are of the same side. */
const SAME_SIDE = Math.SQRT1_2;
/** An overlap within this share of the thinner one's size is a contact, but not worth a redo. */
const GRAZE = 1 / 8;

/** Two solids ran into each other in mid-move. The normal points towards `body`. */
export interface Crossing extends Normal {
  /** One that solids stop. */
  readonly body: number;
  readonly solid: number;
  readonly time: number;
}

/**
 * Bodies take turns, and each meets the others where they stand. That is right for most pairs, but
 * not for two that are in one place only in mid-move. This finds those, by their relative motion.
 */
export class Crossings {
  readonly found: Crossing[] = [];
  readonly #pairing = new Pairing();
  readonly #whole = new Pairing();

  constructor(private readonly workspace: Workspace) {}

  /**
   * Takes the paths of two solids that moved, one of them at least a body that solids stop, and the
   * lower id first. `rest` is their normal if they end the tick touching.
   */
  check(first: number, second: number, rest?: Normal): void {
    const { paths, motion, touches, hits, isRedone, driver, carrier } = this.workspace;
    const way = motion[paths.id(first)] === Motion.moved ? 1 : -1;
    const own = way > 0 ? first : second;
    const other = way > 0 ? second : first;
    const body = paths.id(own);
    const solid = paths.id(other);
    const isPusher = motion[solid] === Motion.free;
    if (isPusher && driver[solid] === carrier[body]) return;
    const isFirstTry = isRedone[body] === 0 && isRedone[solid] === 0;
    const hit = isFirstTry ? (hits.between(body, solid) ?? hits.between(solid, body)) : undefined;
    // Either may stop for the other, so any side that two such bodies met on is a real one.
    if (hit && !isPusher && this.#endsOnSideOf(hit) && !this.#endsSunk(body, solid)) return;

    const isLenient = isFirstTry && !(isPusher && hit?.isJammed);
    const cores = this.#pairCores(own, other, isLenient);
    // A pusher that ran over the body's first place may have shoved it any way, so its path is moot.
    let time = hit && isPusher ? cores.entry(-paths.moveX(solid), -paths.moveY(solid)) : Infinity;
    if (time > 1) time = paths.firstOverlap(own, other, cores, this.#whole);
    const { normalX, normalY } = cores;
    if (time > 1 || !this.#resists(solid, body, normalY) || !this.#resists(body, solid, -normalY)) {
      return;
    }

    if (!hit && !rest) touches.add(paths.owner(own), paths.owner(other), time, cores, false);
    if (isLenient) {
      if (this.#isSlow(body, solid)) return;
      if (hit && isPusher && cosineOf(hit, cores) > SAME_SIDE) return;
      const restsWell = !hit && rest && way * cosineOf(rest, cores) > SAME_SIDE;
      if (restsWell && !this.#endsSunk(body, solid)) return;
    }
    this.found.push({ body, solid, time, normalX, normalY });
  }

  /**
   * Pairs two shapes as they begin the tick, less rounding and as much as they overlap by then.
   * If they `mayGraze`, two that touch already are let off a little more, as one slips off the other.
   */
  #pairCores(own: number, other: number, mayGraze: boolean): Pairing {
    const { paths } = this.workspace;
    const gap = paths.pairAtStart(own, other, this.#whole).gap();
    const rounding = TOUCH_SKINS * (paths.skin(own) + paths.skin(other));
    const graze = mayGraze && gap <= rounding ? this.#graze(paths.id(own), paths.id(other)) : 0;
    const cores = paths.pairAtStart(own, other, this.#pairing);
    cores.shrink(rounding + graze + Math.max(0, -gap));
    cores.halfWidth = Math.max(0, cores.halfWidth);
    cores.halfHeight = Math.max(0, cores.halfHeight);
    return cores;
  }

  #endsOnSideOf({ body, solid, normalX, normalY }: Hit): boolean {
    const { x, y } = this.workspace.shapes.pair(body, solid, this.#pairing);
    return x * normalX + y * normalY >= 0;
  }

  #endsSunk(first: number, second: number): boolean {
    const gap = this.workspace.shapes.pair(first, second, this.#whole).gap();
    return -gap > this.#graze(first, second);
  }

  #resists(solid: number, body: number, normalY: number): boolean {
    const { workspace } = this;
    if (workspace.colliders.oneWay[solid] === 0 || workspace.motion[body] === Motion.free) {
      return true;
    }
    return normalY > FROM_ABOVE && workspace.blocks(solid, body);
  }

  #isSlow(first: number, second: number): boolean {
    const { paths } = this.workspace;
    return paths.distance(first) + paths.distance(second) < this.#graze(first, second);
  }

  #graze(first: number, second: number): number {
    const { shapes } = this.workspace;
    return GRAZE * Math.min(shapes.thickness(first), shapes.thickness(second));
  }
}

function cosineOf(one: Normal, other: Normal): number {
  return one.normalX * other.normalX + one.normalY * other.normalY;
}

export const TickCrossings = defineCache(
  "crossings",
  (world) => new Crossings(world.cache(TickWorkspace)),
  { survivesRewind: true },
);
