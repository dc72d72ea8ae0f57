// AssemblyScript. It gives the same bits as its twin in move-bodies.ts, which explains the rules.
import { MOST_IMPACTS, roundTrip, settles, timeToReach } from "./parabola.ts";

declare const deltaTime: f64;
declare namespace Position {
  const x: usize;
  const y: usize;
}
declare namespace Velocity {
  const x: usize;
  const y: usize;
}
declare namespace Ballistic {
  const radius: usize;
}
declare namespace Gravity {
  const x: usize;
  const y: usize;
}
declare namespace Bounds {
  const left: usize;
  const right: usize;
  const bottom: usize;
  const top: usize;
  const restitution: usize;
}

export function run(members: usize, start: u32, end: u32): void {
  moveAlong(members, start, end, Position.x, Velocity.x, Gravity.x, Bounds.left, Bounds.right);
  moveAlong(members, start, end, Position.y, Velocity.y, Gravity.y, Bounds.bottom, Bounds.top);
}

function moveAlong(
  members: usize,
  start: u32,
  end: u32,
  positions: usize,
  velocities: usize,
  gravityAt: usize,
  lowSideAt: usize,
  highSideAt: usize,
): void {
  const radii = Ballistic.radius;
  const gravity = load<f64>(gravityAt);
  const lowSide = load<f64>(lowSideAt);
  const highSide = load<f64>(highSideAt);
  const bulge = (gravity * deltaTime * deltaTime) / 8;
  const gain = f32x4.splat(f32(gravity * deltaTime));
  const halfTick = f32x4.splat(f32(deltaTime / 2));
  const clearLow = f32x4.splat(f32(lowSide + Math.max(bulge, 0)));
  const clearHigh = f32x4.splat(f32(highSide + Math.min(bulge, 0)));

  for (let first = start; first < end; first += 32) {
    const word = load<u32>(members + first / 8);
    if (word === 0) continue;
    let nearWall: u32 = 0;
    for (let lane: u32 = 0; lane < 32; lane += 4) {
      const at = (first + lane) * 4;
      const position = v128.load(positions + at);
      const velocity = v128.load(velocities + at);
      const radius = v128.load(radii + at);
      const nextVelocity = f32x4.add(velocity, gain);
      const next = f32x4.add(position, f32x4.mul(f32x4.add(velocity, nextVelocity), halfTick));
      const isClear = v128.and(
        f32x4.ge(f32x4.pmin(next, position), f32x4.add(clearLow, radius)),
        f32x4.le(f32x4.pmax(next, position), f32x4.sub(clearHigh, radius)),
      );
      const present = (word >> lane) & 15;
      const stepping = i32x4.bitmask(isClear) & present;
      if (stepping === 15) {
        v128.store(positions + at, next);
        v128.store(velocities + at, nextVelocity);
        continue;
      }
      const steps = i32x4.ne(v128.and(i32x4.splat(stepping), i32x4(1, 2, 4, 8)), i32x4.splat(0));
      v128.store(positions + at, v128.bitselect(next, position, steps));
      v128.store(velocities + at, v128.bitselect(nextVelocity, velocity, steps));
      const low = f32x4.add(f32x4.splat(f32(lowSide)), radius);
      const high = f32x4.sub(f32x4.splat(f32(highSide)), radius);
      const isResting = v128.and(
        v128.and(f32x4.eq(velocity, f32x4.splat(0)), f32x4.lt(low, high)),
        f32x4.eq(position, gravity > 0 ? high : low),
      );
      nearWall |= (present & ~stepping & ~i32x4.bitmask(isResting)) << lane;
    }
    for (; nearWall !== 0; nearWall &= nearWall - 1) {
      const at = (first + ctz(nearWall)) * 4;
      const radius = load<f32>(radii + at);
      fly(positions + at, velocities + at, gravity, f32(lowSide) + radius, f32(highSide) - radius);
    }
  }
}

/** `fly` of flight.ts, on one body's place in the columns. */
function fly(positionAt: usize, velocityAt: usize, acceleration: f64, low: f64, high: f64): void {
  if (low >= high) {
    store<f32>(positionAt, f32((low + high) / 2));
    store<f32>(velocityAt, 0);
    return;
  }
  const restitution = load<f64>(Bounds.restitution);
  let position = Math.min(Math.max(load<f32>(positionAt), low), high);
  let velocity = f64(load<f32>(velocityAt));
  let left = deltaTime;
  for (let impacts = 1; left > 0; impacts++) {
    const toLow = timeToReach(position - low, -velocity, -acceleration);
    const toHigh = timeToReach(high - position, velocity, acceleration);
    const toWall = Math.min(toLow, toHigh);
    if (toWall <= left) {
      const side: f64 = toLow < toHigh ? -1 : 1;
      const pull = side * acceleration;
      const speed = restitution * Math.abs(velocity + acceleration * toWall);
      position = side < 0 ? low : high;
      velocity = -side * speed;
      left -= toWall;
      if (settles(position, speed, pull, restitution, left)) {
        velocity = 0;
        break;
      }
      if (impacts === MOST_IMPACTS) break;
      if (restitution === 1 && impacts > 1) left %= roundTrip(high - low, speed, pull);
    } else {
      position += (velocity + (acceleration * left) / 2) * left;
      velocity += acceleration * left;
      break;
    }
  }
  store<f32>(positionAt, f32(Math.min(Math.max(position, low), high)));
  store<f32>(velocityAt, f32(velocity));
}
