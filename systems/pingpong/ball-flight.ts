import type { World } from "tickloom";
import { Bounds, Gravity } from "tickloom/components/ballistics";
import { Position, Velocity } from "tickloom/components/motion";
import { Ball, Missed, RacketHit, WallHit } from "tickloom/components/pingpong";
import { fly } from "tickloom/systems/ballistics";
import { leftAt, type RacketPath, racketPaths, velocityAt } from "./racket-path.ts";
import { type Body, earlier, positionAfter, sweepBox, type Touch, timeToWall } from "./sweep.ts";

/** In one tick. A ball that is pinched between a racket and a wall would bounce without end. */
const MOST_TOUCHES = 64;

interface Contact extends Touch {
  /** Missing for a side of Bounds. */
  readonly racket?: RacketPath;
}

/** One ball's way through one tick, from each touch to the next. */
export class BallFlight {
  readonly #ball: Body;
  readonly #rackets: readonly RacketPath[];
  /** Where the ball's centre may be. */
  readonly #room: { left: number; right: number; bottom: number; top: number };
  /** Seconds into the tick. */
  #now = 0;
  #touchedRacket = false;

  constructor(
    private readonly world: World,
    private readonly id: number,
  ) {
    const position = world.get(id, Position);
    const velocity = world.get(id, Velocity);
    const gravity = world.resource(Gravity);
    const { radius } = world.get(id, Ball);
    const { left, right, bottom, top } = world.resource(Bounds);
    this.#ball = {
      x: { position: position.x, velocity: velocity.x, acceleration: gravity.x },
      y: { position: position.y, velocity: velocity.y, acceleration: gravity.y },
      radius,
    };
    this.#rackets = racketPaths(world);
    this.#room = {
      left: left + radius,
      right: right - radius,
      bottom: bottom + radius,
      top: top - radius,
    };
  }

  /** The ball at the end of the tick. */
  finish(): Body {
    const { deltaTime } = this.world;
    let touches = 0;
    while (this.#now < deltaTime) {
      this.#keepInRoom();
      const until = this.#nextChangeOfCourse();
      const contact = this.#firstContact(until - this.#now);
      if (contact && ++touches > MOST_TOUCHES) return this.#slipFree();
      this.#advanceTo(contact ? Math.min(until, this.#now + contact.after) : until);
      if (contact) this.#bounce(contact);
    }
    return this.#ball;
  }

  /** When a racket next stops at a wall, or else the end of the tick. */
  #nextChangeOfCourse(): number {
    const stops = this.#rackets.map(({ stopsAt }) => stopsAt).filter((time) => time > this.#now);
    return Math.min(this.world.deltaTime, ...stops);
  }

  #firstContact(seconds: number): Contact | undefined {
    const { x, y, radius } = this.#ball;
    const { left, right, bottom, top } = this.#room;
    const contacts: Contact[] = [
      { after: timeToWall(x, left, 1), normalX: 1, normalY: 0, depth: 0 },
      { after: timeToWall(x, right, -1), normalX: -1, normalY: 0, depth: 0 },
      { after: timeToWall(y, bottom, 1), normalX: 0, normalY: 1, depth: 0 },
      { after: timeToWall(y, top, -1), normalX: 0, normalY: -1, depth: 0 },
    ];
    for (const racket of this.#rackets) {
      const seenFromRacket = {
        x: {
          position: x.position - leftAt(racket, this.#now),
          velocity: x.velocity - velocityAt(racket, this.#now),
          acceleration: x.acceleration,
        },
        y: { ...y, position: y.position - racket.bottom },
        radius,
      };
      const touch = sweepBox(seenFromRacket, racket.width, racket.height, seconds);
      if (touch) contacts.push({ ...touch, racket });
    }
    return contacts.filter(({ after }) => after <= seconds).reduce(earlier<Contact>, undefined);
  }

  #advanceTo(time: number): void {
    for (const motion of [this.#ball.x, this.#ball.y]) {
      motion.position = positionAfter(motion, time - this.#now);
      motion.velocity += motion.acceleration * (time - this.#now);
    }
    this.#now = time;
  }

  /** Reflects the ball's velocity as the surface sees it, so a moving racket's side pushes. */
  #bounce(contact: Contact): void {
    const { x, y } = this.#ball;
    const { normalX, normalY, depth, racket } = contact;
    if (racket) this.#touchedRacket = true;
    x.position += depth * normalX;
    y.position += depth * normalY;
    const surfaceVelocity = racket ? velocityAt(racket, this.#now) : 0;
    const approach = (surfaceVelocity - x.velocity) * normalX - y.velocity * normalY;
    if (approach < 0) return;
    // A hop lasts at least a tick, or a ball at rest would touch again and again in no time.
    const pull = -(x.acceleration * normalX + y.acceleration * normalY);
    const rebound = Math.max(approach, (pull * this.world.deltaTime) / 2);
    x.velocity += (approach + rebound) * normalX;
    y.velocity += (approach + rebound) * normalY;
    this.#announce(contact);
  }

  #announce({ racket, normalY }: Contact): void {
    const where = { ball: this.id, x: this.#ball.x.position, y: this.#ball.y.position };
    if (racket) {
      const along = (where.x - leftAt(racket, this.#now)) / racket.width || 0;
      const offset = Math.max(-1, Math.min(1, 2 * along - 1));
      this.world.emit(RacketHit, { ...where, racket: racket.id, offset, normalY });
    } else this.world.emit(normalY > 0 ? Missed : WallHit, where);
  }

  #keepInRoom(): void {
    const { x, y } = this.#ball;
    const { left, right, bottom, top } = this.#room;
    x.position = Math.max(left, Math.min(right, x.position));
    y.position = Math.max(bottom, Math.min(top, y.position));
  }

  /** Spends the rest of the tick among the walls alone, less the speed that a pinch has built up. */
  #slipFree(): Body {
    const { x, y, radius } = this.#ball;
    const { left, right, bottom, top } = this.#room;
    const across = { ...x, low: left, high: right, restitution: 1 };
    const upward = { ...y, low: bottom, high: top, restitution: 1 };
    if (this.#touchedRacket) across.velocity = 0;
    fly(across, this.world.deltaTime - this.#now);
    fly(upward, this.world.deltaTime - this.#now);
    return { x: across, y: upward, radius };
  }
}
