import { defineCache, type IdList, type World } from "tickloom";
import { Bounds } from "./bounds.ts";
import { IdBuffer } from "./buffers.ts";
import { type ChildSweeps, TickChildSweeps } from "./child-sweeps.ts";
import { type ColliderIndex, Statics } from "./collider-index.ts";
import { type Crossings, TickCrossings } from "./crossings.ts";
import { Footprints } from "./footprints.ts";
import { Grid } from "./grid.ts";
import { Pairing } from "./pairing.ts";
import { Motion, TickWorkspace, TOUCH_SKINS, type Workspace } from "./workspace.ts";

/** Marking more cells than this costs about what leaving a collider out saves. */
const MARKS_PER_COLLIDER = 16;

/** Finds every pair that overlapped at some moment of this tick, or rests one against the other. */
export function findTouches(world: World, colliders: IdList): void {
  world.cache(Finder).find(colliders);
}

class TouchFinder {
  /** It holds paths, not ids. */
  readonly grid = new Grid();
  readonly #bounds = new Bounds();
  readonly #pairing = new Pairing();
  readonly #found = new IdBuffer();
  readonly #crowd = new IdBuffer();
  readonly #footprints = new Footprints();

  constructor(
    private readonly workspace: Workspace,
    private readonly statics: ColliderIndex,
    private readonly crossings: Crossings,
    private readonly sweeps: ChildSweeps,
  ) {}

  find(colliders: IdList): void {
    this.workspace.touches.clear();
    this.crossings.found.length = 0;
    this.#addHits();
    this.sweeps.trace();
    this.#filePaths(colliders);
    const { levels } = this.grid;
    for (let index = 0; index < levels.length; index++) this.#searchLevel(index);
    this.sweeps.addMissedTouches();
  }

  #addHits(): void {
    const { workspace } = this;
    const { hits, touches } = workspace;
    for (let index = 0; index < hits.length; index++) {
      const hit = hits.all[index];
      if (!hit.isContact || hit.isUndone) continue;
      touches.add(workspace.owner(hit.body), workspace.owner(hit.solid), hit.time, hit, false);
    }
  }

  /**
   * Most of a large world is often one crowd that does not meet itself, and is far from all that it
   * does meet. Those members are left out. The middle collider stands for the crowd.
   */
  #filePaths(colliders: IdList): void {
    const { shapes, motion } = this.workspace;
    const { layers, mask } = this.workspace.colliders;
    const typical = colliders[colliders.length >>> 1];
    const crowdLayers = layers[typical];
    const crowdMask = mask[typical];
    const hasCrowd = motion[typical] === Motion.still && (crowdLayers & crowdMask) === 0;
    const crowd = this.#crowd;
    crowd.length = 0;
    this.grid.clear();
    if (hasCrowd) {
      const size = shapes.reachX(typical) + shapes.reachY(typical);
      this.#footprints.clear(size, MARKS_PER_COLLIDER * colliders.length);
    }
    const mark = (id: number, bounds: Bounds) => {
      if (!hasCrowd) return;
      const meetsCrowd = (layers[id] & crowdMask) !== 0 && (mask[id] & crowdLayers) !== 0;
      if (meetsCrowd) this.#footprints.mark(bounds);
    };
    for (let index = 0; index < colliders.length; index++) {
      const id = colliders[index];
      const isTypical = hasCrowd && layers[id] === crowdLayers && mask[id] === crowdMask;
      if (isTypical && motion[id] === Motion.still) crowd.push(id);
      else mark(id, this.#file(id));
    }
    const { children } = this.sweeps;
    for (let index = 0; index < children.length; index++) {
      const id = children.ids[index];
      mark(id, this.#filePath(id, this.sweeps.of(id)));
    }
    this.#fileCrowd();
    this.grid.build();
  }

  #fileCrowd(): void {
    const { shapes } = this.workspace;
    const { ids, length } = this.#crowd;
    const footprints = this.#footprints;
    const hasStatics = !this.statics.isEmpty;
    for (let index = 0; index < length; index++) {
      const id = ids[index];
      const reach = Math.max(shapes.reachX(id), shapes.reachY(id));
      const isClear = footprints.isClear(shapes.x(id), shapes.y(id), reach);
      if (!isClear || (hasStatics && this.#isNearStatic(id))) this.#file(id);
    }
  }

  #isNearStatic(id: number): boolean {
    this.#found.length = 0;
    this.statics.search(this.workspace.shapes.bound(id, this.#bounds), this.#found);
    return this.#found.length > 0;
  }

  #file(id: number): Bounds {
    const { paths, motion } = this.workspace;
    return this.#filePath(id, motion[id] === Motion.still ? paths.stay(id) : paths.of(id));
  }

  /** Gives the bounds that it filed the path under. */
  #filePath(id: number, path: number): Bounds {
    const { shapes, paths, motion, colliders } = this.workspace;
    const bounds = this.#bounds;
    paths.bound(path, bounds);
    if (motion[id] === Motion.moved) bounds.pad(TOUCH_SKINS * shapes.skin(id));
    this.grid.add(path, bounds, colliders.layers[id], colliders.mask[id]);
    return bounds;
  }

  #searchLevel(levelIndex: number): void {
    const { ids: filed, boxes, count } = this.grid.levels[levelIndex];
    const { paths } = this.workspace;
    const bounds = this.#bounds;
    const found = this.#found;
    for (let slot = 0; slot < count; slot++) {
      const path = filed[slot];
      bounds.readFrom(boxes, slot);
      found.length = 0;
      this.grid.searchAfter(levelIndex, slot, bounds, found);
      for (let index = 0; index < found.length; index++) {
        if (paths.meet(path, found.ids[index])) this.#test(path, found.ids[index]);
      }
      found.length = 0;
      this.statics.search(bounds, found);
      for (let index = 0; index < found.length; index++) {
        const id = found.ids[index];
        if (this.workspace.meet(paths.id(path), id)) this.#test(path, paths.stay(id));
      }
    }
  }

  #test(one: number, other: number): void {
    const { paths, touches, motion } = this.workspace;
    // Which of the two found the other depends on the grid, and must not show in the normal.
    const first = paths.id(one) < paths.id(other) ? one : other;
    const second = one + other - first;
    if (this.sweeps.includes(first) || this.sweeps.includes(second)) {
      this.sweeps.check(first, second);
      return;
    }
    const pairing = paths.pairAtEnd(first, second, this.#pairing);
    const gap = pairing.gap();
    let time = 1;
    if (this.#oneStops(first, second)) {
      // The hits on the way were noted as the bodies moved.
      const a = paths.id(first);
      const b = paths.id(second);
      const rests = this.#rests(a, b, gap) || this.#rests(b, a, gap);
      if (motion[a] !== Motion.still && motion[b] !== Motion.still) {
        this.crossings.check(first, second, rests ? pairing : undefined);
      }
      if (!rests) return;
    } else {
      time = paths.firstOverlap(first, second, pairing);
      if (time > 1 && !(gap < 0)) return;
      if (time > 1) paths.pairAtEnd(first, second, pairing).gap();
    }
    const parted = time === 0 && !(gap < 0);
    touches.add(paths.owner(first), paths.owner(second), time, pairing, parted);
  }

  #oneStops(first: number, second: number): boolean {
    const { paths, motion } = this.workspace;
    if (paths.isTrigger(first) || paths.isTrigger(second)) return false;
    return motion[paths.id(first)] === Motion.moved || motion[paths.id(second)] === Motion.moved;
  }

  #rests(body: number, solid: number, gap: number): boolean {
    const { workspace } = this;
    if (workspace.motion[body] !== Motion.moved) return false;
    const skin = workspace.shapes.skin(body);
    return (
      gap <= TOUCH_SKINS * skin &&
      !this.#pairing.isCornerToCorner(skin) &&
      workspace.blocks(solid, body)
    );
  }
}

export const Finder = defineCache(
  "touch finder",
  (world) =>
    new TouchFinder(
      world.cache(TickWorkspace),
      world.cache(Statics),
      world.cache(TickCrossings),
      world.cache(TickChildSweeps),
    ),
  { survivesRewind: true },
);
