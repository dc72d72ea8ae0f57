import { type Columns, defineCache, type World } from "tickloom";
import { Body, Response } from "tickloom/components/collision";
import { Velocity } from "tickloom/components/motion";
import type { Hit } from "./hits.ts";
import type { Normal } from "./touches.ts";
import { Motion, TickWorkspace, type Workspace } from "./workspace.ts";

/** A bounce slower than the fall of this many ticks is the body coming to rest. */
const RESTING_TICKS = 2;

/** Changes the velocities of bodies that meet solids, and notes each hit. */
export class Responses {
  readonly #workspace: Workspace;
  readonly #bodies: Columns<typeof Body.fields>;
  readonly #velocity: Columns<typeof Velocity.fields>;
  readonly #deltaTime: number;

  constructor(world: World) {
    this.#workspace = world.cache(TickWorkspace);
    this.#bodies = world.columns(Body);
    this.#velocity = world.columns(Velocity);
    this.#deltaTime = world.deltaTime;
  }

  /** A body on its turn meets a solid that stands where it is, before or after its own turn. */
  strike(body: number, solid: number, time: number, { normalX, normalY }: Normal): Hit {
    const hit = this.#note(body, solid, time, normalX, normalY);
    // It met the solid where that ends the tick, which holds only while the solid's move stands.
    if (this.#workspace.motion[solid] === Motion.moved) this.#twinOf(hit, 1);
    this.#respond(hit);
    const into = Math.min(0, hit.pushX * normalX + hit.pushY * normalY);
    hit.pushX -= into * normalX;
    hit.pushY -= into * normalY;
    return hit;
  }

  /** Two colliders meet in mid-move. The normal points towards `body`, which solids stop. */
  meet(body: number, solid: number, time: number, { normalX, normalY }: Normal): void {
    const hit = this.#note(body, solid, time, normalX, normalY);
    hit.isContact = true;
    const twin = this.#workspace.motion[solid] === Motion.moved && this.#twinOf(hit, time);
    // One that bounces goes first, to bounce off the other's full speed.
    const isFirst = this.#bodies.response[body] === Response.bounce;
    if (isFirst) this.#respond(hit);
    if (twin) this.#respond(twin);
    if (!isFirst) this.#respond(hit);

    // What still closes the gap is no body's own velocity: it is a push, and is passed on.
    const closing = -this.#pace(hit) - (twin ? this.#pace(twin) : this.#paceOfPusher(hit));
    if (!(closing > 0)) return;
    const pushed = twin && this.#drift(twin) > this.#drift(hit) ? twin : hit;
    pushed.pushX += closing * pushed.normalX;
    pushed.pushY += closing * pushed.normalY;
  }

  undo(hit: Hit): void {
    this.#velocity.x[hit.body] = hit.speedX;
    this.#velocity.y[hit.body] = hit.speedY;
    this.#workspace.hits.remove(hit);
  }

  /** Changes the body's velocity along the normal. */
  #respond(hit: Hit): void {
    const { body, solid, normalX, normalY } = hit;
    const { motion, driver, carrier } = this.#workspace;
    const { response, bounciness, gravity } = this.#bodies;
    const { x: speedX, y: speedY } = this.#velocity;
    const mover = driver[solid] || solid;
    const isMoving = motion[solid] !== Motion.still && mover !== carrier[body];
    const own = speedX[body] * normalX + speedY[body] * normalY;
    const theirs = isMoving ? speedX[mover] * normalX + speedY[mover] * normalY : 0;
    let change = Math.min(0, theirs) - own;
    if (response[body] === Response.bounce) {
      const closing = theirs - own;
      const isResting = closing <= RESTING_TICKS * gravity[body] * normalY * this.#deltaTime;
      change = closing * (isResting ? 1 : 1 + bounciness[body]);
      if (change > 0 && motion[solid] >= Motion.waiting && response[solid] === Response.bounce) {
        // Two bouncing bodies share the blow, like balls of one weight.
        this.#twinOf(hit, 0);
        change /= 2;
        speedX[solid] -= change * normalX;
        speedY[solid] -= change * normalY;
      }
    }
    if (!(change > 0)) return;
    speedX[body] += change * normalX;
    speedY[body] += change * normalY;
  }

  #note(body: number, solid: number, time: number, normalX: number, normalY: number): Hit {
    const hit = this.#workspace.hits.add(body, solid, time);
    hit.normalX = normalX;
    hit.normalY = normalY;
    hit.speedX = this.#velocity.x[body];
    hit.speedY = this.#velocity.y[body];
    return hit;
  }

  /** Notes that the solid took a hit at `time`, unless that has been noted. */
  #twinOf(hit: Hit, time: number): Hit {
    hit.twin ??= this.#note(hit.solid, hit.body, time, -hit.normalX, -hit.normalY);
    hit.twin.twin = hit;
    return hit.twin;
  }

  /** Units a tick that the body moves away from the solid. */
  #pace(hit: Hit): number {
    const { x, y } = this.#velocity;
    const speed = x[hit.body] * hit.normalX + y[hit.body] * hit.normalY;
    return speed * this.#deltaTime + this.#drift(hit);
  }

  /** The part of that pace which comes from being pushed or carried. */
  #drift({ body, pushX, pushY, normalX, normalY }: Hit): number {
    const { paths, carrier } = this.#workspace;
    const ride = carrier[body] === 0 ? 0 : paths.moveAlong(carrier[body], normalX, normalY);
    return pushX * normalX + pushY * normalY + ride;
  }

  #paceOfPusher({ solid, normalX, normalY }: Hit): number {
    return -this.#workspace.paths.moveAlong(solid, normalX, normalY);
  }
}

export const BodyResponses = defineCache("body responses", (world) => new Responses(world), {
  survivesRewind: true,
});
