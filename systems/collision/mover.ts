import { type Columns, defineCache, type World } from "tickloom";
import { Body } from "tickloom/components/collision";
import { Velocity } from "tickloom/components/motion";
import { Statics } from "./collider-index.ts";
import { make } from "./extension.ts";
import { BodyResponses, type Responses } from "./responses.ts";
import { Surroundings } from "./surroundings.ts";
import type { Normal } from "./touches.ts";
import { Motion, TickWorkspace, TOUCH_SKINS, type Workspace } from "./workspace.ts";

/** A body that has hit this many things in one tick stays where it is until the next. */
export const MOST_HITS = 32;
const MOST_SHOVES = 4;
/** Just under 1, which only a path's last point may have. */
export const LATEST_BEND = 1 - Number.EPSILON;

/** Moves the bodies that solids stop, one at a time. */
export class Mover {
  protected readonly workspace: Workspace;
  protected readonly responses: Responses;
  protected readonly bodies: Columns<typeof Body.fields>;
  protected readonly velocity: Columns<typeof Velocity.fields>;
  protected readonly deltaTime: number;
  /** How many skins from a box's corner a touch is at the corner, and so on neither side. */
  protected cornerSkins = 1;

  constructor(
    world: World,
    readonly near: Surroundings,
  ) {
    this.workspace = world.cache(TickWorkspace);
    this.responses = world.cache(BodyResponses);
    this.bodies = world.columns(Body);
    this.velocity = world.columns(Velocity);
    this.deltaTime = world.deltaTime;
  }

  move(id: number): void {
    this.#setOut(id);
    this.workspace.carrier[id] = this.#findCarrier();
    this.#ride(1);
    this.#leaveSolids(0);
    this.#goOn(id);
  }

  /** For a body that has its carrier already, and whose fellow riders may have yet to move. */
  moveInStack(id: number, rideX: number, rideY: number): void {
    const { near } = this;
    const lift = this.workspace.carrier[id];
    this.#setOut(id);
    const { x, y } = near;
    near.stackLift = lift;
    near.stackLeg = "up";
    this.#shift(0, rideY, lift);
    near.stackLeg = "across";
    this.#shift(rideX, 0, lift);
    this.#leaveSolids(0);
    near.stackLeg = "own";
    near.rideX = near.x - x;
    near.rideY = near.y - y;
    this.#goOn(id);
  }

  #setOut(id: number): void {
    const { near } = this;
    near.begin(id);
    this.workspace.paths.begin(id);
    this.velocity.y[id] -= this.bodies.gravity[id] * this.deltaTime;
    near.cover(this.velocity.x[id] * this.deltaTime, this.velocity.y[id] * this.deltaTime);
  }

  #goOn(id: number): void {
    this.travel(1);
    this.#arrive();
    this.workspace.motion[id] = Motion.moved;
    this.feelSides();
  }

  /** Puts a body back to where it was at `time`, and moves it on unless it `stays`. */
  resume(id: number, time: number, stays: boolean): void {
    const { near } = this;
    const { paths, isRedone } = this.workspace;
    const start = Math.min(time, LATEST_BEND);
    isRedone[id] = 1;
    paths.rewind(id, start);
    near.begin(id);
    paths.bend(start, near.x, near.y);
    this.#ride(1 - start);
    this.#leaveSolids(start);
    if (!stays) this.travel(1 - start);
    this.#arrive();
  }

  /** For a body that was resumed, once all are where they end the tick. */
  feelSidesAgain(id: number): void {
    this.near.begin(id);
    this.feelSides();
  }

  #findCarrier(): number {
    const { paths, motion, driver } = this.workspace;
    const floor = this.bodies.floor.get(this.near.body);
    // A body that has just been put on a lift has no floor yet.
    if (floor === 0) return this.near.driverUnderfoot();
    if (motion[floor] !== Motion.free) return 0;
    // A floor that was sent out of all range takes nobody with it.
    return Number.isFinite(paths.moveX(floor) + paths.moveY(floor)) ? driver[floor] || floor : 0;
  }

  /** `left` is the share of the tick that is still to go. */
  #ride(left: number): void {
    const { near } = this;
    const { paths } = this.workspace;
    const { x, y } = near;
    const carrier = this.workspace.carrier[near.body];
    if (carrier !== 0)
      this.#shift(paths.moveX(carrier) * left, paths.moveY(carrier) * left, carrier);
    near.rideX = (near.x - x) / left;
    near.rideY = (near.y - y) / left;
  }

  /** The body was spawned or put inside something, or something moved into it. */
  #leaveSolids(time: number): void {
    const { near } = this;
    const { motion, carrier } = this.workspace;
    for (let shoves = 0; shoves < MOST_SHOVES; shoves++) {
      const solid = near.deepestOverlap();
      if (solid === 0) return;
      const hit = this.responses.strike(near.body, solid, time, near);
      const cause = this.workspace.driver[solid] || solid;
      hit.isContact = near.depth > near.skin;
      const { normalX, normalY, depth } = near;
      const isAtOnce = time === 0 && motion[cause] !== Motion.free && carrier[near.body] === 0;
      hit.isJammed = this.#shift(normalX * depth, normalY * depth, cause, isAtOnce);
    }
  }

  /**
   * A move that is not the body's own doing. It slides along solids, and never crosses one. Gives
   * whether a body that could have made way was among them. If it `isAtOnce`, as the tick begins,
   * the path goes round such a body too, where a straight leg would cut through it.
   */
  #shift(byX: number, byY: number, cause: number, isAtOnce = false): boolean {
    const { near } = this;
    let moveX = byX;
    let moveY = byY;
    let isJammed = false;
    for (let hits = 0; hits < MOST_SHOVES; hits++) {
      const solid = near.advance(moveX, moveY, cause);
      isJammed ||= solid !== 0 && this.workspace.motion[solid] >= Motion.waiting;
      if (isJammed && isAtOnce) this.workspace.paths.bend(0, near.x, near.y);
      if (solid === 0) break;
      const into = moveX * near.normalX + moveY * near.normalY;
      moveX = (moveX - into * near.normalX) * (1 - near.share);
      moveY = (moveY - into * near.normalY) * (1 - near.share);
    }
    return isJammed;
  }

  protected travel(share: number): void {
    const { near } = this;
    const { hits } = this.workspace;
    const { x: speedX, y: speedY } = this.velocity;
    const id = near.body;
    let left = share;
    let moveX = (speedX[id] * this.deltaTime + (hits.latest(id)?.pushX ?? 0)) * left;
    let moveY = (speedY[id] * this.deltaTime + (hits.latest(id)?.pushY ?? 0)) * left;
    for (let count = 0; count < MOST_HITS; count++) {
      const solid = near.advance(moveX, moveY);
      if (solid === 0) return;
      left *= 1 - near.share;
      this.bend(left);
      const hit = this.responses.strike(id, solid, Math.min(1 - left, LATEST_BEND), near);
      hit.isContact = true;
      moveX = (speedX[id] * this.deltaTime + hit.pushX) * left;
      moveY = (speedY[id] * this.deltaTime + hit.pushY) * left;
      // It may still be heading into a solid that is moving away, and has to wait for that.
      const into = Math.min(0, moveX * near.normalX + moveY * near.normalY);
      moveX -= into * near.normalX;
      moveY -= into * near.normalY;
    }
  }

  /** Adds where the body is to its path, less the ride that belongs to the share that is `left`. */
  protected bend(left: number): void {
    const { x, y, rideX, rideY } = this.near;
    const time = Math.min(1 - left, LATEST_BEND);
    this.workspace.paths.bend(time, Math.fround(x - rideX * left), Math.fround(y - rideY * left));
  }

  protected isWall({ normalX, normalY }: Normal): boolean {
    return Math.abs(normalX) > Math.abs(normalY);
  }

  #arrive(): void {
    const { near } = this;
    const { shapes, paths } = this.workspace;
    const { x, y, offsetX, offsetY } = shapes.columns;
    x[near.body] = near.x - offsetX[near.body];
    y[near.body] = near.y - offsetY[near.body];
    paths.end(near.body);
  }

  protected feelSides(): void {
    const { near } = this;
    const { onFloor, onCeiling, onLeftWall, onRightWall } = this.bodies;
    const id = near.body;
    const margin = TOUCH_SKINS * near.skin;
    const corner = this.cornerSkins * near.skin;
    onFloor[id] = onCeiling[id] = onLeftWall[id] = onRightWall[id] = 0;
    let floor = 0;
    let widestFooting = -Infinity;
    near.cover(0, 0);
    for (let index = 0; index < near.solids.length; index++) {
      const solid = near.solids.ids[index];
      const pairing = near.pairWith(solid);
      if (!(pairing.gap() <= margin) || pairing.isCornerToCorner(corner)) continue;
      if (!near.resists(solid, pairing)) continue;
      const { normalX, normalY } = pairing;
      if (this.isWall(pairing)) (normalX > 0 ? onLeftWall : onRightWall)[id] = 1;
      else if (normalY < 0) onCeiling[id] = 1;
      else {
        onFloor[id] = 1;
        const footing = pairing.halfWidth - Math.abs(pairing.x);
        if (footing < widestFooting || (footing === widestFooting && solid > floor)) continue;
        floor = solid;
        widestFooting = footing;
      }
    }
    this.bodies.floor.set(id, floor);
  }
}

export function plainMover(world: World): Mover {
  return new Mover(world, new Surroundings(world.cache(TickWorkspace), world.cache(Statics)));
}

export const BodyMover = defineCache("body mover", (world) => make(world, plainMover), {
  survivesRewind: true,
});
