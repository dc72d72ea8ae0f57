import { addComponents, addEntity, createWorld, query } from "bitecs";
import { Random } from "tickloom";
import { type Flight, fly } from "tickloom/systems/ballistics";
import { BOUNDS, GRAVITY, START, TICK_RATE } from "./bodies.ts";

/** The peer: the same bodies in plain bitecs, on typed arrays, as its manual advises. */
export class BitecsBodies {
  readonly world = createWorld();
  readonly Position: { x: Float32Array; y: Float32Array };
  readonly Velocity: { x: Float32Array; y: Float32Array };
  readonly Ballistic: { radius: Float32Array };
  readonly components: Record<string, Float32Array>[];

  constructor(count: number) {
    const column = () => new Float32Array(count + 1);
    const Position = { x: column(), y: column() };
    const Velocity = { x: column(), y: column() };
    const Ballistic = { radius: column() };
    this.Position = Position;
    this.Velocity = Velocity;
    this.Ballistic = Ballistic;
    this.components = [Position, Velocity, Ballistic];
    const random = new Random(1);
    for (let made = 0; made < count; made++) {
      const id = addEntity(this.world);
      addComponents(this.world, id, this.components);
      Position.x[id] = random.between(START.x[0], START.x[1]);
      Position.y[id] = random.between(START.y[0], START.y[1]);
      Velocity.x[id] = random.between(START.vx[0], START.vx[1]);
      Velocity.y[id] = random.between(START.vy[0], START.vy[1]);
      Ballistic.radius[id] = random.between(START.radius[0], START.radius[1]);
    }
  }

  /** The loop that most people would write. It is less exact: a body past a wall is put back on it. */
  tickSimply(): void {
    const { x, y } = this.Position;
    const { x: vx, y: vy } = this.Velocity;
    const { radius } = this.Ballistic;
    const { left, right, bottom, top, restitution } = BOUNDS;
    const seconds = 1 / TICK_RATE;
    const gainX = GRAVITY.x * seconds;
    const gainY = GRAVITY.y * seconds;
    const bodies = query(this.world, this.components);
    for (let index = 0; index < bodies.length; index++) {
      const id = bodies[index];
      const size = radius[id];
      let speedX = vx[id] + gainX;
      let speedY = vy[id] + gainY;
      let nextX = x[id] + speedX * seconds;
      let nextY = y[id] + speedY * seconds;
      if (nextX < left + size || nextX > right - size) {
        nextX = nextX < left + size ? left + size : right - size;
        speedX *= -restitution;
      }
      if (nextY < bottom + size || nextY > top - size) {
        nextY = nextY < bottom + size ? bottom + size : top - size;
        speedY *= -restitution;
      }
      x[id] = nextX;
      y[id] = nextY;
      vx[id] = speedX;
      vy[id] = speedY;
    }
  }

  /** One pass in plain doubles, with the exact flight only for a body that is near a wall. */
  tick(): void {
    const { x, y } = this.Position;
    const { x: vx, y: vy } = this.Velocity;
    const { radius } = this.Ballistic;
    const { left, right, bottom, top } = BOUNDS;
    const seconds = 1 / TICK_RATE;
    const gainX = GRAVITY.x * seconds;
    const gainY = GRAVITY.y * seconds;
    const bodies = query(this.world, this.components);
    for (let index = 0; index < bodies.length; index++) {
      const id = bodies[index];
      const size = radius[id];
      const nextX = x[id] + (vx[id] + gainX / 2) * seconds;
      if (nextX >= left + size && nextX <= right - size) {
        x[id] = nextX;
        vx[id] += gainX;
      } else bounce(x, vx, radius, id, ACROSS);
      const nextY = y[id] + (vy[id] + gainY / 2) * seconds;
      if (nextY >= bottom + size && nextY <= top - size) {
        y[id] = nextY;
        vy[id] += gainY;
      } else bounce(y, vy, radius, id, UPRIGHT);
    }
  }
}

const ACROSS = { acceleration: GRAVITY.x, low: BOUNDS.left, high: BOUNDS.right };
const UPRIGHT = { acceleration: GRAVITY.y, low: BOUNDS.bottom, high: BOUNDS.top };
const flight: Flight = { ...UPRIGHT, position: 0, velocity: 0, restitution: BOUNDS.restitution };

function bounce(
  positions: Float32Array,
  velocities: Float32Array,
  radii: Float32Array,
  id: number,
  axis: typeof ACROSS,
): void {
  flight.position = positions[id];
  flight.velocity = velocities[id];
  flight.acceleration = axis.acceleration;
  flight.low = axis.low + radii[id];
  flight.high = axis.high - radii[id];
  fly(flight, 1 / TICK_RATE);
  positions[id] = flight.position;
  velocities[id] = flight.velocity;
}
