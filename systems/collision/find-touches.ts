import { defineCache, type IdList, type World } from "tickloom";
import { Bounds } from "./bounds.ts";
import { IdBuffer } from "./buffers.ts";
import { type ColliderIndex, Statics } from "./collider-index.ts";
import { Grid } from "./grid.ts";
import { Pairing } from "./pairing.ts";
import { Motion, TickWorkspace, TOUCH_SKINS, type Workspace } from "./workspace.ts";

/** Adds every pair that overlapped at some moment of this tick, or rests one against the other. */
export function findTouches(world: World, colliders: IdList): void {
  world.cache(Finder).find(colliders);
}

class TouchFinder {
  /** It holds paths, not ids. */
  readonly #grid = new Grid();
  readonly #bounds = new Bounds();
  readonly #pairing = new Pairing();
  readonly #found = new IdBuffer();

  constructor(
    private readonly workspace: Workspace,
    private readonly statics: ColliderIndex,
  ) {}

  find(colliders: IdList): void {
    this.#filePaths(colliders);
    const { levels } = this.#grid;
    for (let index = 0; index < levels.length; index++) this.#searchLevel(index);
  }

  #filePaths(colliders: IdList): void {
    const { shapes, paths, motion } = this.workspace;
    const { layers, mask } = this.workspace.colliders;
    const grid = this.#grid;
    const bounds = this.#bounds;
    grid.clear();
    for (let index = 0; index < colliders.length; index++) {
      const id = colliders[index];
      paths.bound(paths.of(id), bounds);
      if (motion[id] === Motion.moved) bounds.pad(TOUCH_SKINS * shapes.skin(id));
      grid.add(paths.of(id), bounds, layers[id], mask[id]);
    }
    grid.build();
  }

  #searchLevel(levelIndex: number): void {
    const { ids: filed, boxes, count } = this.#grid.levels[levelIndex];
    const { paths } = this.workspace;
    const bounds = this.#bounds;
    const found = this.#found;
    for (let slot = 0; slot < count; slot++) {
      const path = filed[slot];
      bounds.readFrom(boxes, slot);
      found.length = 0;
      this.#grid.searchAfter(levelIndex, slot, bounds, found);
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
    const { paths, touches } = this.workspace;
    // Which of the two found the other depends on the grid, and must not show in the normal.
    const first = paths.id(one) < paths.id(other) ? one : other;
    const second = one + other - first;
    const pairing = paths.pairAtEnd(first, second, this.#pairing);
    const gap = pairing.gap();
    let time = 1;
    if (this.#oneStops(first, second)) {
      // The hits on the way were noted as the bodies moved.
      const a = paths.id(first);
      const b = paths.id(second);
      if (!this.#rests(a, b, gap) && !this.#rests(b, a, gap)) return;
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

const Finder = defineCache(
  "touch finder",
  (world) => new TouchFinder(world.cache(TickWorkspace), world.cache(Statics)),
);
