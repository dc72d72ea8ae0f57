import type { World } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Grid } from "tickloom/components/grid";
import { CastsNoShadow, CastsShadow, Shadows } from "tickloom/components/lights";
import { Position } from "tickloom/components/motion";
import { Bounds } from "../../../../systems/collision/bounds.ts";
import { IdBuffer } from "../../../../systems/collision/buffers.ts";
import { make, plainPairing, type ShapedPairing } from "../../../../systems/collision/extension.ts";
import { QueryIndex } from "../../../../systems/collision/query-index.ts";
import { gridOf } from "../../../../systems/grid/grid-map.ts";
import type { View } from "../../view.ts";
import type { Poses } from "./poses.ts";

/** Near one view. Further ones throw no shadow. */
export const MOST_CASTERS = 32_768;
/** Strips to a slope. */
const STEPS = 16;

/** The shapes that may throw a shadow into a view. Walls and static colliders far from it are never read. */
export class Casters {
  /** Four numbers each, in the view's space: the middle, and half of the size. A circle's height is negative. */
  readonly shapes = new Float32Array(MOST_CASTERS * 4);
  count = 0;
  #statics: QueryIndex | undefined;
  readonly #found = new IdBuffer();
  /** In the view's space, and in the world. */
  #reach = new Bounds();
  readonly #area = new Bounds();
  readonly #collider;
  readonly #pairing: ShapedPairing;

  constructor(
    private readonly world: World,
    private readonly poses: Poses,
  ) {
    this.#collider = world.columns(Collider);
    this.#pairing = make(world, plainPairing);
  }

  gather(view: View, reach: Bounds): void {
    const { world } = this;
    const { colliders, walls, wallInset } = world.resource(Shadows);
    const area = this.#area;
    area.left = reach.left + view.x;
    area.right = reach.right + view.x;
    area.bottom = reach.bottom + view.y;
    area.top = reach.top + view.y;
    this.#reach = reach;
    this.count = 0;
    if (walls !== 0 && world.scene.catalogue.resources.get(Grid.name) === Grid) {
      this.#addWalls(view, walls, wallInset);
    }
    if (colliders !== 0 && world.query(Collider, IsStatic).length > 0) this.#addStatics(colliders);
    const marked = world.query(CastsShadow, Collider, Position);
    for (let index = 0; index < marked.length; index++) this.#addCollider(marked[index]);
  }

  #addWalls(view: View, kinds: number, inset: number): void {
    const { width, height, left, top, cellWidth, cellHeight } = this.world.read(Grid);
    if (width === 0 || height === 0) return;
    const { blocked } = gridOf(this.world).terrain;
    const area = this.#area;
    const firstColumn = Math.max(0, Math.floor((area.left - left) / cellWidth));
    const lastColumn = Math.min(width - 1, Math.floor((area.right - left) / cellWidth));
    const lastRow = Math.min(height - 1, Math.floor((top - area.bottom) / cellHeight));
    for (let row = Math.max(0, Math.floor((top - area.top) / cellHeight)); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = row * width + column;
        if ((blocked[cell] & kinds) === 0) continue;
        // In cells, from the grid's top left.
        const west = column + (column > 0 && blocked[cell - 1] & kinds ? 0 : inset);
        const east = column + 1 - (column < width - 1 && blocked[cell + 1] & kinds ? 0 : inset);
        const north = row + (row > 0 && blocked[cell - width] & kinds ? 0 : inset);
        const south = row + 1 - (row < height - 1 && blocked[cell + width] & kinds ? 0 : inset);
        this.#add(
          left + ((west + east) / 2) * cellWidth - view.x,
          top - ((north + south) / 2) * cellHeight - view.y,
          ((east - west) / 2) * cellWidth,
          ((south - north) / 2) * cellHeight,
        );
      }
    }
  }

  #addStatics(layers: number): void {
    const { world } = this;
    const { trigger, oneWay, partOf } = this.#collider;
    const found = this.#found;
    this.#statics ??= new QueryIndex(world, IsStatic);
    const tags = this.#statics.update(undefined);
    found.length = 0;
    this.#area.setRounded(this.#area);
    for (const tree of this.#statics.trees) tree.search(this.#area, layers | 0, tags, found);
    // The trees' order depends on what has happened to them, and the picture must not.
    const ids = found.ids.subarray(0, found.length).sort();
    const areExceptions = world.query(CastsShadow).length + world.query(CastsNoShadow).length > 0;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      if (trigger[id] || oneWay[id]) continue;
      if (areExceptions) {
        const whole = partOf.get(id);
        if (world.has(id, CastsShadow) || world.has(id, CastsNoShadow)) continue;
        if (whole !== 0 && world.has(whole, CastsNoShadow)) continue;
      }
      this.#addCollider(id);
    }
  }

  #addCollider(id: number): void {
    const { poses } = this;
    const { width, height, radius, offsetX, offsetY } = this.#collider;
    poses.place(id);
    const x = poses.x + offsetX[id];
    const y = poses.y + offsetY[id];
    if (radius[id] > 0) this.#add(x, y, radius[id], -radius[id]);
    else if (this.#pairing.tryToFit?.(id)) this.#addSteps(x, y, width[id] / 2, height[id] / 2);
    else this.#add(x, y, width[id] / 2, height[id] / 2);
  }

  /** A slope casts as upright strips, each as tall as the slope is at its middle. */
  #addSteps(x: number, y: number, halfWidth: number, halfHeight: number): void {
    const pairing = this.#pairing;
    pairing.halfWidth = halfWidth;
    pairing.halfHeight = halfHeight;
    for (let step = 0; step < STEPS; step++) {
      pairing.x = halfWidth * ((2 * step + 1) / STEPS - 1);
      pairing.y = halfHeight;
      const top = halfHeight - pairing.entry(0, -1);
      pairing.y = -halfHeight;
      const bottom = pairing.entry(0, 1) - halfHeight;
      const rise = Math.max(top - bottom, halfHeight / STEPS) / 2;
      this.#add(x + pairing.x, y + (top + bottom) / 2, halfWidth / STEPS, rise);
    }
  }

  #add(x: number, y: number, halfWidth: number, halfHeight: number): void {
    const { left, right, bottom, top } = this.#reach;
    const rise = Math.abs(halfHeight);
    const isNear =
      x + halfWidth > left && x - halfWidth < right && y + rise > bottom && y - rise < top;
    if (!isNear || this.count === MOST_CASTERS) return;
    const { shapes } = this;
    const at = this.count++ * 4;
    shapes[at] = x;
    shapes[at + 1] = y;
    shapes[at + 2] = halfWidth;
    shapes[at + 3] = halfHeight;
  }
}
