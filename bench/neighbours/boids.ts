import { defineEach, type EachContext, type EachValues } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";

export const SIGHT = 16;
export const TOO_CLOSE = 6;
export const SPEED = 40;
export const [COHESION, ALIGNMENT, SEPARATION] = [0.02, 0.05, 0.3];

const components = { position: Position, velocity: Velocity };
const neighbours = { at: Position, within: SIGHT, components: { velocity: Velocity } };
type Boid = { [Key in keyof typeof components]: EachValues<(typeof components)[Key]["fields"]> };

function flock({ position, velocity }: Boid, context: EachContext<{ velocity: typeof Velocity }>) {
  const sum = { count: 0, x: 0, y: 0, vx: 0, vy: 0, awayX: 0, awayY: 0 };
  for (const other of context.neighbours) {
    sum.count++;
    sum.x += other.dx;
    sum.y += other.dy;
    sum.vx += other.velocity.x;
    sum.vy += other.velocity.y;
    if (other.distanceSquared >= TOO_CLOSE * TOO_CLOSE) continue;
    sum.awayX -= other.dx;
    sum.awayY -= other.dy;
  }
  const share = sum.count > 0 ? 1 / sum.count : 0;
  const x = velocity.x + (sum.x * COHESION + sum.vx * ALIGNMENT) * share + sum.awayX * SEPARATION;
  const y = velocity.y + (sum.y * COHESION + sum.vy * ALIGNMENT) * share + sum.awayY * SEPARATION;
  const scale = SPEED / Math.sqrt(x * x + y * y);
  velocity.x = x * scale;
  velocity.y = y * scale;
  position.x += velocity.x * context.deltaTime;
  position.y += velocity.y * context.deltaTime;
}

export const BOIDS = {
  f64: defineEach({ name: "flock", components, neighbours, run: flock }),
  f32: defineEach({ name: "flock", components, neighbours, precision: "f32", run: flock }),
};
