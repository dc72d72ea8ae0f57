import { Bounds } from "./bounds.ts";
import { IdBuffer } from "./buffers.ts";
import type { ColliderIndex } from "./collider-index.ts";
import { Grid } from "./grid.ts";
import { Pairing } from "./pairing.ts";
import { Motion, TOUCH_SKINS, type Workspace } from "./workspace.ts";

/** A normal with less of an upward part than this meets a one-way solid from the side. */
export const FROM_ABOVE = 0.5;

/**
 * One body on the move, and the solids near it. Ties go to the lower id, never to the order in
 * which the grid gave them. Overlaps within a skin are rounding, and are overlooked: that is why
 * the seam between two tiles is never in the way.
 */
export class Surroundings {
  /** The solids that are not static, each with room for its move. */
  readonly movingSolids = new Grid();
  readonly solids = new IdBuffer();
  body = 0;
  /** The body's centre, at full precision until its move is over. */
  x = 0;
  y = 0;
  skin = 0;
  /** Set by `advance` and `deepestOverlap`. */
  share = 0;
  depth = 0;
  normalX = 0;
  normalY = 0;
  /** Units a tick that the body is carried. It goes that way first, all at once. */
  rideX = 0;
  rideY = 0;
  /** For a body in a stack: the lift, and which leg of its move the body is on. */
  stackLift = 0;
  stackLeg: "up" | "across" | "own" = "own";
  readonly #covered = new Bounds();
  readonly #needed = new Bounds();

  constructor(
    protected readonly workspace: Workspace,
    private readonly statics: ColliderIndex,
    private readonly pairing = new Pairing(),
  ) {}

  begin(body: number): void {
    const { shapes } = this.workspace;
    this.body = body;
    this.x = shapes.x(body);
    this.y = shapes.y(body);
    this.skin = shapes.skin(body);
    this.stackLift = 0;
    this.#covered.clear();
  }

  /** Makes sure that `solids` has all that this move could touch. */
  cover(moveX: number, moveY: number): void {
    const { workspace, body, solids } = this;
    const margin = 2 * TOUCH_SKINS * this.skin;
    const reachX = workspace.shapes.reachX(body) + Math.abs(moveX) / 2 + margin;
    const reachY = workspace.shapes.reachY(body) + Math.abs(moveY) / 2 + margin;
    const needed = this.#needed.setAround(this.x + moveX / 2, this.y + moveY / 2, reachX, reachY);
    if (this.#covered.contains(needed)) return;
    this.#covered.clear();
    this.#covered.include(needed);
    this.#covered.pad(margin);

    const { trigger, mask } = workspace.colliders;
    solids.length = 0;
    this.statics.search(this.#covered, solids);
    this.movingSolids.search(this.#covered, solids, mask[body]);
    let kept = 0;
    for (let index = 0; index < solids.length; index++) {
      const id = solids.ids[index];
      if (trigger[id] === 0 && workspace.meet(body, id) && workspace.blocks(id, body)) {
        solids.ids[kept++] = id;
      }
    }
    solids.length = kept;
  }

  pairWith(solid: number): Pairing {
    const { shapes } = this.workspace;
    const pairing = shapes.pair(this.body, solid, this.pairing);
    pairing.x = this.x - shapes.x(solid);
    pairing.y = this.y - shapes.y(solid);
    if (this.#ridesAlong(solid) && this.workspace.motion[solid] === Motion.waiting) {
      // It is met where its own ride will take it.
      pairing.x -= this.rideX;
      pairing.y -= this.rideY;
    }
    // A body with no size would slip through seams.
    pairing.halfWidth += Math.max(0, 2 * this.skin - shapes.reachX(this.body));
    pairing.halfHeight += Math.max(0, 2 * this.skin - shapes.reachY(this.body));
    return pairing;
  }

  /** Whether a solid resists along the normal that `pairing` holds. */
  resists(solid: number, pairing: Pairing): boolean {
    return this.workspace.colliders.oneWay[solid] === 0 || pairing.normalY > FROM_ABOVE;
  }

  /**
   * Moves up to the first solid in the way and gives it, or makes the whole move and gives 0. It
   * goes through `passing`, and the solids which that drives.
   */
  advance(moveX: number, moveY: number, passing = 0): number {
    const hit = this.sink(moveX, moveY, passing);
    if (hit !== 0 && this.share > 0) this.backOff();
    return hit;
  }

  /** After `sink`: takes the body out of what it hit. */
  backOff(): void {
    this.x += this.normalX * this.skin;
    this.y += this.normalY * this.skin;
  }

  /** As `advance`, but it leaves the body a skin deep in what it hit. */
  sink(moveX: number, moveY: number, passing = 0): number {
    if (moveX === 0 && moveY === 0) return 0;
    this.cover(moveX, moveY);
    let hit = 0;
    this.share = 1;
    for (let index = 0; index < this.solids.length; index++) {
      const solid = this.solids.ids[index];
      if (this.#overlooks(solid)) continue;
      const pairing = this.pairWith(solid);
      pairing.shrink(this.skin);
      const share = pairing.entry(moveX, moveY);
      if (share > this.share || (share === this.share && solid > hit)) continue;
      const isLeaving = pairing.normalX * moveX + pairing.normalY * moveY >= 0;
      const isPassed = (this.workspace.driver[solid] || solid) === passing;
      if (isLeaving || isPassed || !this.resists(solid, pairing)) continue;
      hit = solid;
      this.share = share;
      this.#takeNormal(pairing);
    }
    this.x += moveX * this.share;
    this.y += moveY * this.share;
    return hit;
  }

  /** The solid that the body is furthest inside, or 0. */
  deepestOverlap(): number {
    this.cover(0, 0);
    let deepest = 0;
    this.depth = this.skin / 1024;
    for (let index = 0; index < this.solids.length; index++) {
      const solid = this.solids.ids[index];
      if (this.#overlooks(solid)) continue;
      const pairing = this.pairWith(solid);
      const depth = -pairing.gap();
      if (depth < this.depth || (depth === this.depth && solid > deepest)) continue;
      if (pairing.isCornerToCorner(this.skin) || !this.resists(solid, pairing)) continue;
      deepest = solid;
      this.depth = depth;
      this.#takeNormal(pairing);
    }
    return deepest;
  }

  /** The driver that the body stood on as the tick began, or 0. The lowest id, of several. */
  driverUnderfoot(): number {
    const { paths, driver } = this.workspace;
    let lowest = 0;
    for (let index = 0; index < this.solids.length; index++) {
      const solid = this.solids.ids[index];
      if (driver[solid] === 0 || (lowest !== 0 && driver[solid] > lowest)) continue;
      const pairing = this.pairWith(solid);
      pairing.x += paths.moveX(solid);
      pairing.y += paths.moveY(solid);
      const touches = Math.abs(pairing.gap()) <= TOUCH_SKINS * this.skin;
      const isOnTop = pairing.normalY >= Math.abs(pairing.normalX);
      if (touches && isOnTop && !pairing.isCornerToCorner(this.skin)) lowest = driver[solid];
    }
    return lowest;
  }

  /**
   * The riders of a stack rise as one. A body that is redone is stopped here only by what stands
   * still, or moves along with it.
   */
  #overlooks(solid: number): boolean {
    const { isRedone, motion, driver, carrier } = this.workspace;
    if (this.#ridesAlong(solid) && this.stackLeg !== "own") {
      return this.stackLeg === "up" || motion[solid] === Motion.waiting;
    }
    if (isRedone[this.body] === 0 || motion[solid] === Motion.still) return false;
    return driver[solid] === 0 || driver[solid] !== carrier[this.body];
  }

  #ridesAlong(solid: number): boolean {
    return this.stackLift !== 0 && this.workspace.carrier[solid] === this.stackLift;
  }

  #takeNormal({ normalX, normalY }: Pairing): void {
    this.normalX = normalX;
    this.normalY = normalY;
  }
}
