import { defineCache, type World } from "tickloom";
import { Body, Collider, IsStatic } from "tickloom/components/collision";
import { Parent } from "tickloom/components/hierarchy";
import { Position } from "tickloom/components/motion";
import { foreseePlaces } from "../hierarchy/place-children.ts";
import { IdBuffer } from "./buffers.ts";
import { hasHierarchy } from "./children.ts";
import { make, plainPairing, type ShapedPairing } from "./extension.ts";
import { FROM_ABOVE } from "./surroundings.ts";
import { Touches } from "./touches.ts";
import { Motion, TickWorkspace, TOUCH_SKINS, type Workspace } from "./workspace.ts";

/** What `trace` works out, by id. Only a world with child colliders needs it. */
const Family = defineCache(
  "child places",
  ({ idLimit }) => ({
    x: new Float32Array(idLimit),
    y: new Float32Array(idLimit),
    roots: new Int32Array(idLimit),
  }),
  { survivesRewind: true },
);

/**
 * A child is tested where the last tick left it, so what it ends this tick in is found by the next.
 * That misses what it goes right through. This finds those, along the way that its root carries it.
 */
export class ChildSweeps {
  /** Those that are swept in this tick. */
  readonly children = new IdBuffer();
  readonly #workspace: Workspace;
  /** By id: a path, or 0. No sweep is at offset 0, since its root's path comes before it. */
  readonly #sweepOf: Int32Array;
  readonly #passed = new Touches();
  /** The pairs of owners that are found without a sweep, in this tick or the next. */
  readonly #foundAnyway = new Set<number>();
  readonly #pairing: ShapedPairing;
  readonly #whole: ShapedPairing;

  constructor(private readonly world: World) {
    this.#workspace = world.cache(TickWorkspace);
    this.#pairing = make(world, plainPairing);
    this.#whole = make(world, plainPairing);
    this.#sweepOf = new Int32Array(world.idLimit);
  }

  /** Once the bodies have moved, gives a sweep to each child collider that one of them carried. */
  trace(): void {
    const { world, children } = this;
    while (children.length > 0) this.#sweepOf[children.ids[--children.length]] = 0;
    if (!hasHierarchy(world) || world.query(Body).length === 0) return;
    const ids = world.query(Position, Collider, Parent);
    if (ids.length === 0) return;

    const family = world.cache(Family);
    const { x, y, roots } = family;
    const lineage = foreseePlaces(world, ids, family);
    for (let index = 0; index < lineage.length; index++) {
      const id = lineage.order[index];
      const parent = lineage.parentOf(id);
      const follows = parent !== 0 && world.has(id, Position) && world.has(parent, Position);
      roots[id] = follows ? roots[parent] : id;
    }

    const { paths, motion, driver, colliders } = this.#workspace;
    for (const id of ids) {
      const root = roots[id];
      // A pusher's solids have been moved along with it, and so have their true paths already.
      if (root === id || driver[id] === root) continue;
      if (motion[root] === Motion.still || !(paths.distance(root) > 0)) continue;
      const endX = x[id] + colliders.offsetX[id];
      const endY = y[id] + colliders.offsetY[id];
      this.#sweepOf[id] = paths.alongside(id, root, endX, endY);
      children.push(id);
    }
  }

  of(child: number): number {
    return this.#sweepOf[child];
  }

  includes(path: number): boolean {
    if (this.children.length === 0) return false;
    return path !== 0 && this.#sweepOf[this.#workspace.paths.id(path)] === path;
  }

  /** Takes two paths, one of them at least a sweep, and the lower id first. */
  check(first: number, second: number): void {
    if (this.#isOutdated(first) || this.#isOutdated(second)) return;
    const { paths } = this.#workspace;
    const rounding = TOUCH_SKINS * (paths.skin(first) + paths.skin(second));
    const a = paths.owner(first);
    const b = paths.owner(second);
    this.#whole.fit?.(paths.id(first), paths.id(second));
    this.#pairing.fit?.(paths.id(first), paths.id(second));
    const whole = paths.pairAtEnd(first, second, this.#whole);
    if (whole.gap() < -rounding) {
      this.#foundAnyway.add(this.#keyOf(a, b));
      return;
    }
    const cores = paths.pairAtStart(first, second, this.#pairing);
    cores.shrink(rounding);
    const time = paths.firstOverlap(first, second, cores, whole);
    if (time <= 1 && this.#canTouch(paths.id(first), paths.id(second), cores.normalY)) {
      this.#passed.add(a, b, time, cores, false);
    }
  }

  /** Call last. A pair that is found anyway keeps its tick, its time and its normal. */
  addMissedTouches(): void {
    const { touches } = this.#workspace;
    const passed = this.#passed;
    const found = this.#foundAnyway;
    for (let index = 0; passed.length > 0 && index < touches.length; index++) {
      found.add(this.#keyOf(touches.a(index), touches.b(index)));
    }
    for (let index = 0; index < passed.length; index++) {
      const a = passed.a(index);
      const b = passed.b(index);
      if (found.has(this.#keyOf(a, b))) continue;
      const normal = { normalX: passed.normalX[index], normalY: passed.normalY[index] };
      touches.add(a, b, passed.time[index], normal, false);
    }
    passed.clear();
    if (found.size > 0) found.clear();
  }

  /** Whether it is the other path of a child that has a sweep. */
  #isOutdated(path: number): boolean {
    const sweep = this.#sweepOf[this.#workspace.paths.id(path)];
    return sweep !== 0 && sweep !== path;
  }

  /** The normal points towards `first`. */
  #canTouch(first: number, second: number, normalY: number): boolean {
    const { world } = this;
    if (world.has(first, IsStatic) && world.has(second, IsStatic)) return false;
    return !this.#letsBy(second, first, normalY) && !this.#letsBy(first, second, -normalY);
  }

  /** A one-way solid has no contact with a body that it would not stop. */
  #letsBy(solid: number, body: number, normalY: number): boolean {
    const { colliders, motion } = this.#workspace;
    const isLedge = colliders.oneWay[solid] === 1 && colliders.trigger[solid] === 0;
    return isLedge && motion[body] === Motion.moved && normalY <= FROM_ABOVE;
  }

  #keyOf(a: number, b: number): number {
    return Math.min(a, b) * this.world.idLimit + Math.max(a, b);
  }
}

export const TickChildSweeps = defineCache("child sweeps", (world) => new ChildSweeps(world), {
  survivesRewind: true,
});
