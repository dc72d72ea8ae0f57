import { defineCache, type IdList, type World } from "tickloom";
import { Bounds } from "./bounds.ts";
import { IdBuffer } from "./buffers.ts";
import { type ChildSweeps, TickChildSweeps } from "./child-sweeps.ts";
import { type ColliderIndex, Statics } from "./collider-index.ts";
import { type Crossings, TickCrossings } from "./crossings.ts";
import { make, plainPairing, type ShapedPairing } from "./extension.ts";
import { Footprints } from "./footprints.ts";
import { Grid, LARGEST_COORDINATE } from "./grid.ts";
import { PairKernel } from "./pair-kernel.ts";
import { Motion, TickWorkspace, TOUCH_SKINS, type Workspace } from "./workspace.ts";

/** Marking more cells than this costs about what leaving a collider out saves. */
const MARKS_PER_COLLIDER = 16;
/** Fewer colliders than this are all filed sooner than the footprints are wiped. */
const SMALLEST_CROWD = 32;

/** Scratch space, which all worlds share. */
const footprints = new Footprints();

/** Finds every pair that overlapped at some moment of this tick, or rests one against the other. */
export function findTouches(world: World, colliders: IdList): void {
  world.cache(Finder).find(colliders);
}

class TouchFinder {
  /** It holds paths, not ids. */
  readonly #grid = new Grid();
  #isGridBuilt = false;
  /** The colliders that may touch something. */
  readonly #suspects = new IdBuffer();
  readonly #bounds = new Bounds();
  readonly #pairing: ShapedPairing;
  readonly #found = new IdBuffer();
  readonly #crowd = new IdBuffer();
  readonly #kernel: PairKernel;

  constructor(
    world: World,
    private readonly workspace: Workspace,
    private readonly statics: ColliderIndex,
    private readonly crossings: Crossings,
    private readonly sweeps: ChildSweeps,
  ) {
    this.#pairing = make(world, plainPairing);
    this.#kernel = new PairKernel(world, workspace, sweeps, (one, other) => this.#test(one, other));
  }

  find(colliders: IdList): void {
    this.workspace.touches.clear();
    this.crossings.found.length = 0;
    this.#isGridBuilt = false;
    this.#addHits();
    this.sweeps.trace();
    this.#listSuspects(colliders);
    if (this.#kernel.findPairs(this.#suspects, colliders)) this.#findStatics();
    else this.#findInGrid();
    this.sweeps.addMissedTouches();
  }

  /** The paths as the last `find` had them. Call it before any is redone. */
  grid(): Grid {
    const grid = this.#grid;
    if (this.#isGridBuilt) return grid;
    this.#isGridBuilt = true;
    const { layers, mask } = this.workspace.colliders;
    grid.clear();
    for (let index = 0; index < this.#pathCount; index++) {
      const path = this.#path(index);
      const id = this.workspace.paths.id(path);
      grid.add(path, this.workspace.boundPath(path, this.#bounds), layers[id], mask[id]);
    }
    grid.build();
    return grid;
  }

  get #pathCount(): number {
    return this.#suspects.length + this.sweeps.children.length;
  }

  /** The suspects' paths come first, and then the children's sweeps. */
  #path(index: number): number {
    const { ids, length } = this.#suspects;
    if (index < length) return this.workspace.pathOf(ids[index]);
    return this.sweeps.of(this.sweeps.children.ids[index - length]);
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
  #listSuspects(colliders: IdList): void {
    const { shapes, paths, motion } = this.workspace;
    const { layers, mask } = this.workspace.colliders;
    const typical = colliders[colliders.length >>> 1];
    const crowdLayers = layers[typical];
    const crowdMask = mask[typical];
    const hasCrowd =
      colliders.length >= SMALLEST_CROWD &&
      motion[typical] === Motion.still &&
      (crowdLayers & crowdMask) === 0;
    const suspects = this.#suspects;
    const crowd = this.#crowd;
    suspects.length = crowd.length = 0;
    if (!hasCrowd) {
      suspects.copy(colliders);
      return;
    }
    for (let index = 0; index < colliders.length; index++) {
      const id = colliders[index];
      const isTypical = layers[id] === crowdLayers && mask[id] === crowdMask;
      if (isTypical && motion[id] === Motion.still) crowd.push(id);
      else suspects.push(id);
    }
    const size = shapes.reachX(typical) + shapes.reachY(typical);
    footprints.clear(size, MARKS_PER_COLLIDER * colliders.length);
    for (let index = 0; index < this.#pathCount; index++) {
      const path = this.#path(index);
      const id = paths.id(path);
      const meetsCrowd = (layers[id] & crowdMask) !== 0 && (mask[id] & crowdLayers) !== 0;
      if (meetsCrowd) footprints.mark(this.workspace.boundPath(path, this.#bounds));
    }
    this.#suspectCrowd();
  }

  #suspectCrowd(): void {
    const { shapes } = this.workspace;
    const { ids, length } = this.#crowd;
    const hasStatics = !this.statics.isEmpty;
    for (let index = 0; index < length; index++) {
      const id = ids[index];
      const reach = Math.max(shapes.reachX(id), shapes.reachY(id));
      const isClear = footprints.isClear(shapes.x(id), shapes.y(id), reach);
      if (!isClear || (hasStatics && this.#isNearStatic(id))) this.#suspects.push(id);
    }
  }

  #isNearStatic(id: number): boolean {
    this.workspace.shapes.bound(id, this.#bounds);
    return this.#searchStatics();
  }

  /** The twin of the kernel and `#findStatics`. */
  #findInGrid(): void {
    const { paths } = this.workspace;
    const grid = this.grid();
    const bounds = this.#bounds;
    const found = this.#found;
    const hasStatics = !this.statics.isEmpty;
    for (let level = 0; level < grid.levels.length; level++) {
      const { ids: filed, boxes, count } = grid.levels[level];
      for (let slot = 0; slot < count; slot++) {
        const path = filed[slot];
        bounds.readFrom(boxes, slot);
        found.length = 0;
        grid.searchAfter(level, slot, bounds, found);
        for (let index = 0; index < found.length; index++) {
          if (paths.meet(path, found.ids[index])) this.#test(path, found.ids[index]);
        }
        if (hasStatics && this.#searchStatics()) this.#testStatics(path);
      }
    }
  }

  #findStatics(): void {
    if (this.statics.isEmpty) return;
    for (let index = 0; index < this.#pathCount; index++) {
      this.#kernel.readBox(index, this.#bounds);
      const isInRange = this.#bounds.magnitude < LARGEST_COORDINATE;
      if (isInRange && this.#searchStatics()) this.#testStatics(this.#path(index));
    }
  }

  #searchStatics(): boolean {
    this.#found.length = 0;
    this.statics.search(this.#bounds, this.#found);
    return this.#found.length > 0;
  }

  #testStatics(path: number): void {
    const { paths } = this.workspace;
    const { ids, length } = this.#found;
    for (let index = 0; index < length; index++) {
      if (this.workspace.meet(paths.id(path), ids[index])) this.#test(path, paths.stay(ids[index]));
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
    this.#pairing.fit?.(paths.id(first), paths.id(second));
    const pairing = paths.pairAtEnd(first, second, this.#pairing);
    const gap = pairing.distance();
    let time = 1;
    if (this.#oneStops(first, second)) {
      pairing.findNormal();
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
      if (time > 1) paths.pairAtEnd(first, second, pairing).findNormal();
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
      world,
      world.cache(TickWorkspace),
      world.cache(Statics),
      world.cache(TickCrossings),
      world.cache(TickChildSweeps),
    ),
  { survivesRewind: true },
);
