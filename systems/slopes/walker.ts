import type { World } from "tickloom";
import { LATEST_BEND, MOST_HITS, Mover } from "../collision/mover.ts";
import type { Normal } from "../collision/touches.ts";
import { Motion, TOUCH_SKINS } from "../collision/workspace.ts";
import { Terrain } from "./terrain.ts";

/** A stride is at most half of the body's width, unless that would take more than this many. */
const MOST_STRIDES = 16;
/** Along a slope, a body passes the corners of the tiles under it at a slant, and so feels them longer. */
const CORNER_SKINS = 16;

const UP: Normal = { normalX: 0, normalY: 1 };
const LEFT: Normal = { normalX: -1, normalY: 0 };
const RIGHT: Normal = { normalX: 1, normalY: 0 };

/**
 * Near a slope, a body that walks keeps its speed across, and the ground sets its height. It takes
 * each stride along the ground under it, and is then put down on the ground that it has come to.
 */
export class Walker extends Mover {
  declare readonly near: Terrain;
  /** The share of the tick that is still to go. */
  #left = 0;
  /** Whether the body is on the ground, and how far that rises in a unit to the right. */
  #isGrounded = false;
  #rise = 0;
  /** Whether it is following a ceiling that it has met. */
  #isDucking = false;
  #isOnTerrain = false;

  constructor(world: World) {
    super(world, new Terrain(world));
  }

  protected override travel(share: number): void {
    const { near } = this;
    if (!near.walks || !this.#maySlope(share)) {
      super.travel(share);
      return;
    }
    this.#left = share;
    this.#isDucking = false;
    this.#land(this.#paceY <= 0 ? near.drop(TOUCH_SKINS * near.skin * (1 + near.maxRise)) : 0);
    for (let legs = 0; legs < MOST_HITS + MOST_STRIDES && this.#left > 0; legs++) {
      if (this.#isGrounded) this.#stride();
      else this.#fly();
    }
  }

  /** Units a tick, with any push. */
  get #paceX(): number {
    const { body } = this.near;
    return this.velocity.x[body] * this.deltaTime + (this.workspace.hits.latest(body)?.pushX ?? 0);
  }

  get #paceY(): number {
    const { body } = this.near;
    return this.velocity.y[body] * this.deltaTime + (this.workspace.hits.latest(body)?.pushY ?? 0);
  }

  /** Whether a slope is in the body's way, or within a walk downhill. */
  #maySlope(share: number): boolean {
    const { near } = this;
    const moveX = this.#paceX * share;
    const moveY = this.#paceY * share;
    const descent = Math.abs(moveX) * near.maxRise + near.lip;
    near.cover(moveX, moveY > 0 ? moveY : Math.min(moveY, -descent));
    return near.hasSlope;
  }

  #fly(): void {
    const { near } = this;
    const solid = near.sink(this.#paceX * this.#left, this.#paceY * this.#left);
    this.#left *= solid === 0 ? 0 : 1 - near.share;
    if (solid === 0) return;
    if (near.isWalkable(near)) {
      near.standOn(solid);
      this.#land(solid);
      return;
    }
    near.backOff();
    this.bend(this.#left);
    // Speed across must not become a climb.
    const isSteep = near.normalY > 0 && this.workspace.motion[solid] === Motion.still;
    if (isSteep) this.#strike(solid, near.normalX < 0 ? LEFT : RIGHT);
    this.#strike(solid, near);
    // It may still be heading into a body that is moving away, and has to wait for that.
    const isMoving = this.workspace.motion[solid] !== Motion.still;
    const into = this.#paceX * near.normalX + this.#paceY * near.normalY;
    if (isMoving && into < 0) this.#slideAlong(into);
  }

  #slideAlong(into: number): void {
    const { near } = this;
    const left = this.#left;
    const moveX = (this.#paceX - into * near.normalX) * left;
    near.advance(moveX, (this.#paceY - into * near.normalY) * left);
    this.#left = 0;
  }

  #stride(): void {
    const { near } = this;
    const pace = this.#paceX;
    const longest = this.workspace.shapes.reachX(near.body) / Math.abs(pace);
    const share =
      pace === 0 ? this.#left : Math.min(this.#left, Math.max(longest, 1 / MOST_STRIDES));
    const moveX = pace * share;
    const moveY = moveX * this.#rise;
    const solid = near.sink(moveX, moveY);
    const gone = solid === 0 ? 1 : near.share;
    this.#left -= share * gone;
    if (solid === 0) {
      this.#isDucking = false;
      if (pace !== 0) this.#putDown(moveX, moveY);
    } else if (near.isWalkable(near)) {
      near.standOn(solid);
      this.#land(solid);
    } else {
      this.#backOut(solid, moveX, moveY);
      this.#meetWall(solid, moveX * (1 - gone), share * (1 - gone));
      // It may have overshot a crest on its way to the wall.
      if (this.#left === 0) this.#putDown(moveX * gone, moveY * gone);
    }
  }

  /** After a stride, the ground is no lower than the steepest descent would have gone. */
  #putDown(moveX: number, moveY: number): void {
    const { near } = this;
    this.#land(near.drop(Math.abs(moveX) * near.maxRise + Math.max(0, moveY) + near.lip));
  }

  /** Takes the body back along its stride, to the surface of the wall that it sank into. */
  #backOut(wall: number, moveX: number, moveY: number): void {
    const { near } = this;
    const closing = moveX * near.normalX + moveY * near.normalY;
    const back = Math.max(0, Math.min(near.share, near.pairWith(wall).distance() / closing));
    near.x -= moveX * back;
    near.y -= moveY * back;
  }

  /** `restX` is what remains of the stride, and `share` the part of the tick that it would take. */
  #meetWall(wall: number, restX: number, share: number): void {
    const { near } = this;
    const { normalX, normalY } = near;
    if (!this.#isDucking && normalY < -Math.abs(normalX) / near.maxRise) {
      this.#isDucking = true;
      this.#rise = -normalX / normalY;
      return;
    }
    if (this.workspace.motion[wall] === Motion.still && this.#stepOver(wall, restX, share)) return;
    near.normalX = normalX;
    near.normalY = normalY;
    this.bend(this.#left);
    this.#strike(wall, restX > 0 ? LEFT : RIGHT);
    this.#left = 0;
  }

  /** Tries the rest of the stride from a lip higher up. */
  #stepOver(wall: number, restX: number, share: number): boolean {
    const { near } = this;
    const { x, y } = near;
    const lip = near.lip + TOUCH_SKINS * this.workspace.shapes.skin(wall);
    near.advance(0, lip);
    const solid = near.advance(restX, Math.max(0, restX * this.#rise));
    const gone = solid === 0 ? 1 : near.share;
    const isOver = solid !== wall || near.isWalkable(near);
    const floor = isOver ? near.drop(near.y - y + lip + Math.abs(restX) * near.maxRise) : 0;
    if (floor === 0 || gone === 0) {
      near.x = x;
      near.y = y;
      return false;
    }
    this.#left -= share * gone;
    this.#land(floor);
    return true;
  }

  /** Takes the floor that the body has been put on, whose normal `near` holds, or 0 for none. */
  #land(floor: number): void {
    const { near } = this;
    this.#isGrounded = floor !== 0;
    if (this.#left > 0) this.bend(this.#left);
    if (floor === 0) return;
    this.#rise = -near.normalX / near.normalY;
    this.#strike(floor, UP);
  }

  /** The body's velocity changes along `way`, and the contact has the surface's own normal. */
  #strike(solid: number, way: Normal): void {
    const { near } = this;
    const hit = this.responses.strike(near.body, solid, Math.min(1 - this.#left, LATEST_BEND), way);
    hit.isContact = true;
    hit.normalX = near.normalX;
    hit.normalY = near.normalY;
  }

  protected override feelSides(): void {
    const { near } = this;
    near.cover(0, 0);
    const { hasSlope } = near;
    this.cornerSkins = hasSlope ? CORNER_SKINS : 1;
    this.#isOnTerrain = hasSlope && near.walks;
    super.feelSides();
    if (!this.#isOnTerrain) return;
    this.#feelStop();
    this.#feelWedge();
  }

  protected override isWall(normal: Normal): boolean {
    if (!this.#isOnTerrain || normal.normalY < 0) return super.isWall(normal);
    return this.near.isSteep(normal);
  }

  /** A side that is only just too steep does not feel like a wall to a circle, yet it stops one. */
  #feelStop(): void {
    const { near } = this;
    const { onFloor, onLeftWall, onRightWall } = this.bodies;
    const { body } = near;
    if (onFloor[body] === 0 || this.velocity.x[body] !== 0) return;
    for (let hit = this.workspace.hits.latest(body); hit; hit = hit.previous) {
      if (hit.normalY <= 0 || near.isWalkable(hit) || hit.speedX * hit.normalX >= 0) continue;
      (hit.normalX > 0 ? onLeftWall : onRightWall)[body] = 1;
    }
  }

  /** A body that is caught between two steep sides stands there, or it could never jump out. */
  #feelWedge(): void {
    const { near } = this;
    const { onFloor, onLeftWall, onRightWall, floor } = this.bodies;
    const { body, y } = near;
    if (onFloor[body] === 1 || onLeftWall[body] === 0 || onRightWall[body] === 0) return;
    const side = near.sink(0, -near.lip);
    near.y = y;
    onFloor[body] = side === 0 ? 0 : 1;
    floor.set(body, side);
  }
}
