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
      paths.bound(id, shapes.reachX(id), shapes.reachY(id), bounds);
      if (motion[id] === Motion.moved) bounds.pad(TOUCH_SKINS * shapes.skin(id));
      grid.add(id, bounds, layers[id], mask[id]);
    }
    grid.build();
  }

  #searchLevel(levelIndex: number): void {
    const { ids, boxes, count } = this.#grid.levels[levelIndex];
    const { shapes, paths } = this.workspace;
    const bounds = this.#bounds;
    const found = this.#found;
    for (let slot = 0; slot < count; slot++) {
      bounds.readFrom(boxes, slot);
      found.length = 0;
      this.#grid.searchAfter(levelIndex, slot, bounds, found);
      const firstStatic = found.length;
      this.statics.search(bounds, found);
      for (let index = 0; index < found.length; index++) {
        const other = found.ids[index];
        if (!this.workspace.meet(ids[slot], other)) continue;
        if (index >= firstStatic) paths.stay(other, shapes.x(other), shapes.y(other));
        this.#test(Math.min(ids[slot], other), Math.max(ids[slot], other));
      }
    }
  }

  #test(first: number, second: number): void {
    const { workspace } = this;
    const { shapes, paths, motion, touches } = workspace;
    const { trigger } = workspace.colliders;
    const pairing = shapes.pair(first, second, this.#pairing);
    const hasBody = motion[first] === Motion.moved || motion[second] === Motion.moved;
    const gap = pairing.gap();
    let time = 1;
    if (hasBody && trigger[first] === 0 && trigger[second] === 0) {
      // The hits on the way were noted as the bodies moved.
      if (!this.#rests(first, second, gap) && !this.#rests(second, first, gap)) return;
    } else {
      time = paths.firstOverlap(first, second, pairing);
      if (time > 1 && !(gap < 0)) return;
      if (time > 1) shapes.pair(first, second, pairing).gap();
    }
    const parted = time === 0 && !(gap < 0);
    touches.add(workspace.owner(first), workspace.owner(second), time, pairing, parted);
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
