import { defineTransientPart, type StatePart, type World } from "tickloom";
import { IN_WORLD, type Variation } from "./variation.ts";

/** A point is an x, a y, an angle and a strength. */
export const POINT_SIZE = 4;
/** For all the paths of one kind: 32 MB, or 30,000 entities that each leave a second behind. */
const MOST_POINTS = 1 << 21;
/** Roughly what a path takes beside its points, for a history's budget. */
const BYTES_PER_PATH = 250;

/** Where one entity has lately been while it carried one effect. */
export interface Path extends Variation {
  readonly id: number;
  readonly serial: number;
  /** The code of its row. */
  readonly effect: number;
  /** How many ticks back what it leaves can show. */
  readonly span: number;
  readonly firstTick: number;
  /** Its entity was there before a save was opened, so it did not truly begin at `firstTick`. */
  readonly isResumed: boolean;
  lastTick: number;
  /** A ring in which tick `t` is at `t` modulo its length. It holds one point until that changes. */
  points: Float32Array;
}

interface SavedPaths {
  readonly live: readonly Path[];
  readonly ended: readonly Path[];
  readonly isUnbroken: boolean;
}

/** The paths of the entities that carry one kind of effect, and of those that lately did. */
export class Paths {
  /** False in a world that came out of a save, until its first tick. */
  isUnbroken = false;
  #live: Path[] = [];
  /** These never change, so snapshots share them. */
  #ended: Path[] = [];
  #byId: (Path | undefined)[] = [];
  /** The points that the paths may grow to hold. */
  #reserved = 0;

  constructor(
    private readonly world: World,
    private readonly name: string,
  ) {}

  /** Those that may show now, in an order that depends only on the world. */
  current(): Path[] {
    const all = [...this.#ended, ...this.#live];
    return all.sort((a, b) => a.firstTick - b.firstTick || a.id - b.id || a.effect - b.effect);
  }

  /** The path that the entity is on with this effect, if it is on one. */
  find(id: number, effect: number): Path | undefined {
    const path = this.#byId[id];
    return path?.effect === effect && path.serial === this.world.serials[id] ? path : undefined;
  }

  /** Gives undefined if there is no room. */
  begin(id: number, effect: number, seconds: number): Path | undefined {
    const { tick, serials, scene, warnings } = this.world;
    // A frame may lie a tick behind the world, and a point's direction takes its neighbour.
    const span = Math.ceil(seconds * scene.tickRate) + 3;
    if (this.#reserved + span > MOST_POINTS) {
      warnings.add(
        `There are too many ${this.name} at once, so some are not drawn. Use fewer, or shorten their "life".`,
      );
      return undefined;
    }
    const path: Path = {
      id,
      serial: serials[id],
      effect,
      span,
      firstTick: tick,
      lastTick: tick,
      isResumed: !this.isUnbroken,
      points: new Float32Array(POINT_SIZE),
      tint: 0,
      scale: 1,
      space: IN_WORLD,
      parallax: undefined,
    };
    this.#reserved += span;
    this.#live.push(path);
    this.#byId[id] = path;
    return path;
  }

  /** Ends the paths that got no point in this tick, and forgets those that can no longer show. */
  endTick(): void {
    const { tick } = this.world;
    this.isUnbroken = true;
    let kept = 0;
    for (const path of this.#live) {
      const isCurrent = this.#byId[path.id] === path;
      if (isCurrent && path.lastTick === tick) this.#live[kept++] = path;
      else {
        this.#ended.push(path);
        if (isCurrent) this.#byId[path.id] = undefined;
      }
    }
    if (kept < this.#live.length) this.#live.length = kept;
    kept = 0;
    for (const path of this.#ended) {
      if (path.lastTick + path.span > tick) this.#ended[kept++] = path;
      else this.#reserved -= path.span;
    }
    if (kept < this.#ended.length) this.#ended.length = kept;
  }

  save(): SavedPaths {
    return { live: this.#live.map(copyOf), ended: [...this.#ended], isUnbroken: this.isUnbroken };
  }

  restore({ live, ended, isUnbroken }: SavedPaths): void {
    this.#live = live.map(copyOf);
    this.#ended = [...ended];
    this.isUnbroken = isUnbroken;
    this.#byId = [];
    for (const path of this.#live) this.#byId[path.id] = path;
    this.#reserved = [...live, ...ended].reduce((sum, { span }) => sum + span, 0);
  }
}

/** Sets the point of this tick. */
export function extend(path: Path, tick: number, point: Float32Array): void {
  path.lastTick = tick;
  if (path.points.length === POINT_SIZE) {
    const only = path.points;
    if (tick === path.firstTick) only.set(point);
    if (
      only[0] === point[0] &&
      only[1] === point[1] &&
      only[2] === point[2] &&
      only[3] === point[3]
    )
      return;
    path.points = new Float32Array(path.span * POINT_SIZE).map((_, at) => only[at % POINT_SIZE]);
  }
  const start = (tick % path.span) * POINT_SIZE;
  for (let part = 0; part < POINT_SIZE; part++) path.points[start + part] = point[part];
}

/** `name` is the plural of what leaves the paths, as a warning puts it. */
export function definePaths(name: string): StatePart<Paths> {
  return defineTransientPart({
    name: `paths of ${name}`,
    create: (world) => new Paths(world, name),
    save: (paths) => paths.save(),
    restore: (paths, saved) => paths.restore(saved),
    byteLength: ({ live, ended }) =>
      [...live, ...ended].reduce((sum, { points }) => sum + points.byteLength + BYTES_PER_PATH, 0),
  });
}

function copyOf(path: Path): Path {
  return { ...path, points: path.points.slice() };
}
