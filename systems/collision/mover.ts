import { type Columns, defineCache, type World } from "tickloom";
import { Body, Response } from "tickloom/components/collision";
import { Velocity } from "tickloom/components/motion";
import { Statics } from "./collider-index.ts";
import { Surroundings } from "./surroundings.ts";
import { Motion, TickWorkspace, TOUCH_SKINS, type Workspace } from "./workspace.ts";

/** A body that has hit this many things in one tick stays where it is until the next. */
const MOST_HITS = 32;
const MOST_SHOVES = 4;
/** Just under 1, which only a path's last point may have. */
const LATEST_BEND = 1 - Number.EPSILON;
/** A bounce slower than the fall of this many ticks is the body coming to rest. */
const RESTING_TICKS = 2;

/** Moves the bodies that solids stop, one at a time. */
export class Mover {
  readonly near: Surroundings;
  readonly #workspace: Workspace;
  readonly #bodies: Columns<typeof Body.fields>;
  readonly #velocity: Columns<typeof Velocity.fields>;
  readonly #deltaTime: number;
  /** The body that pushes which the present one rides on, or 0. */
  #carrier = 0;

  constructor(world: World) {
    this.#workspace = world.cache(TickWorkspace);
    this.near = new Surroundings(this.#workspace, world.cache(Statics));
    this.#bodies = world.columns(Body);
    this.#velocity = world.columns(Velocity);
    this.#deltaTime = world.deltaTime;
  }

  move(id: number): void {
    const { near } = this;
    const { shapes, paths, motion } = this.#workspace;
    near.begin(id);
    paths.begin(id);
    this.#velocity.y[id] -= this.#bodies.gravity[id] * this.#deltaTime;
    near.cover(this.#velocity.x[id] * this.#deltaTime, this.#velocity.y[id] * this.#deltaTime);
    this.#ride();
    this.#leaveSolids();
    this.#travel();
    const { x, y, offsetX, offsetY } = shapes.columns;
    x[id] = near.x - offsetX[id];
    y[id] = near.y - offsetY[id];
    paths.end(id);
    motion[id] = Motion.moved;
    this.#feelSides();
  }

  #ride(): void {
    const { shapes, paths, motion } = this.#workspace;
    const floor = this.#bodies.floor.get(this.near.body);
    this.#carrier = motion[floor] === Motion.free ? floor : 0;
    if (this.#carrier === 0) return;
    const moveX = shapes.x(floor) - paths.startX(floor);
    const moveY = shapes.y(floor) - paths.startY(floor);
    // A floor that was sent out of all range takes nobody with it.
    if (Number.isFinite(moveX + moveY)) this.#shift(moveX, moveY, floor);
  }

  /** The body was spawned or put inside something, or something moved into it. */
  #leaveSolids(): void {
    const { near } = this;
    for (let shoves = 0; shoves < MOST_SHOVES; shoves++) {
      const solid = near.deepestOverlap();
      if (solid === 0) return;
      if (near.depth > near.skin) this.#touch(solid, 0);
      this.#respond(solid);
      this.#shift(near.normalX * near.depth, near.normalY * near.depth, solid);
    }
  }

  /** A move that is not the body's own doing. It slides along solids, and never crosses one. */
  #shift(byX: number, byY: number, cause: number): void {
    const { near } = this;
    let moveX = byX;
    let moveY = byY;
    for (let hits = 0; hits < MOST_SHOVES && near.advance(moveX, moveY, cause) !== 0; hits++) {
      const into = moveX * near.normalX + moveY * near.normalY;
      moveX = (moveX - into * near.normalX) * (1 - near.share);
      moveY = (moveY - into * near.normalY) * (1 - near.share);
    }
  }

  #travel(): void {
    const { near } = this;
    const { x: speedX, y: speedY } = this.#velocity;
    const id = near.body;
    let left = 1;
    let moveX = speedX[id] * this.#deltaTime;
    let moveY = speedY[id] * this.#deltaTime;
    for (let hits = 0; hits < MOST_HITS; hits++) {
      const solid = near.advance(moveX, moveY);
      if (solid === 0) return;
      left *= 1 - near.share;
      const time = Math.min(1 - left, LATEST_BEND);
      this.#workspace.paths.bend(time, Math.fround(near.x), Math.fround(near.y));
      this.#touch(solid, time);
      this.#respond(solid);
      moveX = speedX[id] * this.#deltaTime * left;
      moveY = speedY[id] * this.#deltaTime * left;
      // It may still be heading into a solid that is moving away, and has to wait for that.
      const into = Math.min(0, moveX * near.normalX + moveY * near.normalY);
      moveX -= into * near.normalX;
      moveY -= into * near.normalY;
    }
  }

  /** Changes the body's velocity along the normal of the solid that it met. */
  #respond(solid: number): void {
    const { normalX, normalY, body } = this.near;
    const { response, bounciness, gravity } = this.#bodies;
    const { x: speedX, y: speedY } = this.#velocity;
    const motion = this.#workspace.motion[solid];
    const isMoving = motion !== Motion.still && solid !== this.#carrier;
    const own = speedX[body] * normalX + speedY[body] * normalY;
    const theirs = isMoving ? speedX[solid] * normalX + speedY[solid] * normalY : 0;
    let change = Math.min(0, theirs) - own;
    if (response[body] === Response.bounce) {
      const closing = theirs - own;
      const isResting = closing <= RESTING_TICKS * gravity[body] * normalY * this.#deltaTime;
      change = closing * (isResting ? 1 : 1 + bounciness[body]);
      if (change > 0 && motion >= Motion.waiting && response[solid] === Response.bounce) {
        // Two bouncing bodies share the blow, like balls of one weight.
        change /= 2;
        speedX[solid] -= change * normalX;
        speedY[solid] -= change * normalY;
      }
    }
    if (!(change > 0)) return;
    speedX[body] += change * normalX;
    speedY[body] += change * normalY;
  }

  #touch(solid: number, time: number): void {
    const workspace = this.#workspace;
    const { near } = this;
    workspace.touches.add(workspace.owner(near.body), workspace.owner(solid), time, near, false);
  }

  #feelSides(): void {
    const { near } = this;
    const { onFloor, onCeiling, onLeftWall, onRightWall } = this.#bodies;
    const id = near.body;
    const margin = TOUCH_SKINS * near.skin;
    onFloor[id] = onCeiling[id] = onLeftWall[id] = onRightWall[id] = 0;
    let floor = 0;
    let widestFooting = -Infinity;
    near.cover(0, 0);
    for (let index = 0; index < near.solids.length; index++) {
      const solid = near.solids.ids[index];
      const pairing = near.pairWith(solid);
      if (!(pairing.gap() <= margin) || pairing.isCornerToCorner(near.skin)) continue;
      if (!near.resists(solid, pairing)) continue;
      const { normalX, normalY } = pairing;
      if (Math.abs(normalX) > Math.abs(normalY)) (normalX > 0 ? onLeftWall : onRightWall)[id] = 1;
      else if (normalY < 0) onCeiling[id] = 1;
      else {
        onFloor[id] = 1;
        const footing = pairing.halfWidth - Math.abs(pairing.x);
        if (footing < widestFooting || (footing === widestFooting && solid > floor)) continue;
        floor = solid;
        widestFooting = footing;
      }
    }
    this.#bodies.floor.set(id, floor);
  }
}

export const BodyMover = defineCache("body mover", (world) => new Mover(world));
