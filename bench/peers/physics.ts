import { Random } from "tickloom";
import { type Flight, fly } from "tickloom/systems/ballistics";
import { BOUNDS, GRAVITY, START, TICK_RATE } from "../bodies.ts";

export type Body = Record<keyof typeof START, number>;
export interface Vector {
  x: number;
  y: number;
}
interface Numbers {
  [id: number]: number;
}

/** Every library starts from these bodies, which fit 32-bit floats exactly. */
export function* startingBodies(count: number): Generator<Body> {
  const random = new Random(1);
  const draw = ([low, high]: readonly [number, number]) => Math.fround(random.between(low, high));
  for (let made = 0; made < count; made++) {
    const { x, y, vx, vy, radius } = START;
    yield { x: draw(x), y: draw(y), vx: draw(vx), vy: draw(vy), radius: draw(radius) };
  }
}

/** Where a thousand of the bodies are, from the first to the last. */
export function samplePositions(count: number, positionOf: (index: number) => Vector): number[] {
  return Array.from({ length: 1000 }, (_, sample) => {
    const { x, y } = positionOf(Math.round((sample * (count - 1)) / 999));
    return [x, y];
  }).flat();
}

/** In a closure, where V8 folds the constants: a bundler makes those of a module into variables. */
export function physics() {
  const SECONDS = 1 / TICK_RATE;
  const GAIN_X = GRAVITY.x * SECONDS;
  const GAIN_Y = GRAVITY.y * SECONDS;
  const { left: LEFT, right: RIGHT, bottom: BOTTOM, top: TOP } = BOUNDS;

  /** For libraries with an array to a field: plain doubles, and the exact flight only near a wall. */
  function moveInColumns(
    id: number,
    x: Numbers,
    y: Numbers,
    vx: Numbers,
    vy: Numbers,
    radii: Numbers,
  ): void {
    const radius = radii[id];
    const nextX = x[id] + (vx[id] + GAIN_X / 2) * SECONDS;
    if (nextX >= LEFT + radius && nextX <= RIGHT - radius) {
      x[id] = nextX;
      vx[id] += GAIN_X;
    } else bounceInColumns(id, x, vx, radii, ACROSS);
    const nextY = y[id] + (vy[id] + GAIN_Y / 2) * SECONDS;
    if (nextY >= BOTTOM + radius && nextY <= TOP - radius) {
      y[id] = nextY;
      vy[id] += GAIN_Y;
    } else bounceInColumns(id, y, vy, radii, UPRIGHT);
  }

  /** The same for libraries with an object to a component. */
  function moveInObjects(position: Vector, velocity: Vector, radius: number): void {
    const nextX = position.x + (velocity.x + GAIN_X / 2) * SECONDS;
    if (nextX >= LEFT + radius && nextX <= RIGHT - radius) {
      position.x = nextX;
      velocity.x += GAIN_X;
    } else {
      bounce(position.x, velocity.x, radius, ACROSS);
      position.x = flight.position;
      velocity.x = flight.velocity;
    }
    const nextY = position.y + (velocity.y + GAIN_Y / 2) * SECONDS;
    if (nextY >= BOTTOM + radius && nextY <= TOP - radius) {
      position.y = nextY;
      velocity.y += GAIN_Y;
    } else {
      bounce(position.y, velocity.y, radius, UPRIGHT);
      position.y = flight.position;
      velocity.y = flight.velocity;
    }
  }

  return { moveInColumns, moveInObjects };
}

const ACROSS = { acceleration: GRAVITY.x, low: BOUNDS.left, high: BOUNDS.right };
const UPRIGHT = { acceleration: GRAVITY.y, low: BOUNDS.bottom, high: BOUNDS.top };
const flight: Flight = { ...UPRIGHT, position: 0, velocity: 0, restitution: BOUNDS.restitution };

function bounceInColumns(
  id: number,
  positions: Numbers,
  velocities: Numbers,
  radii: Numbers,
  axis: typeof ACROSS,
): void {
  bounce(positions[id], velocities[id], radii[id], axis);
  positions[id] = flight.position;
  velocities[id] = flight.velocity;
}

function bounce(position: number, velocity: number, radius: number, axis: typeof ACROSS): void {
  flight.position = position;
  flight.velocity = velocity;
  flight.acceleration = axis.acceleration;
  flight.low = axis.low + radius;
  flight.high = axis.high - radius;
  fly(flight, 1 / TICK_RATE);
}
