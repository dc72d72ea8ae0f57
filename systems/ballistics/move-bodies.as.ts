// AssemblyScript. It gives the same bits as its twin in move-bodies.ts, which explains the rules.
import { evenGravity, MOST_IMPACTS, roundTrip, settles, timeToReach } from "./parabola.ts";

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
  const gravity = evenGravity(load<f64>(gravityAt), deltaTime);
  const lowSide = load<f64>(lowSideAt);
  const highSide = load<f64>(highSideAt);
  const bulge = (gravity * deltaTime * deltaTime) / 8;
  const gain = f32x4.splat(f32(gravity * deltaTime));
  const halfTick = f32x4.splat(f32(deltaTime / 2));
  const clearLow = f32x4.splat(f32(lowSide + Math.max(bulge, 0)));
  const clearHigh = f32x4.splat(f32(highSide + Math.min(bulge, 0)));
  const lowWall = f32x4.splat(f32(lowSide));
  const highWall = f32x4.splat(f32(highSide));
  const floorIsHigh = i32x4.splat(gravity > 0 ? -1 : 0);

  // `at` and the other offsets count bytes into a column: 4 to a body, 16 to a vector.
  let at = start * 4;
  let fullUntil = at;
  while (at < end * 4) {
    if (fullUntil <= at) fullUntil = firstWordWithGaps(members, at / 4, end) * 4;
    // Nearly all the time goes here: no gaps and no wall near.
    for (; at < fullUntil; at += 16) {
      const position = v128.load(positions + at);
      const velocity = v128.load(velocities + at);
      const radius = v128.load(radii + at);
      const nextVelocity = f32x4.add(velocity, gain);
      const next = f32x4.add(position, f32x4.mul(f32x4.add(velocity, nextVelocity), halfTick));
      if (i32x4.bitmask(areClear(position, next, radius, clearLow, clearHigh)) !== 15) break;
      v128.store(positions + at, next);
      v128.store(velocities + at, nextVelocity);
    }
    if (at === end * 4) break;

    // The rest of this word of 32 ids, where some lanes must keep their values.
    const wordAt = at & ~127;
    const word = load<u32>(members + wordAt / 32);
    let nearWall: u32 = 0;
    for (; word !== 0 && at < wordAt + 128; at += 16) {
      const position = v128.load(positions + at);
      const velocity = v128.load(velocities + at);
      const radius = v128.load(radii + at);
      const nextVelocity = f32x4.add(velocity, gain);
      const next = f32x4.add(position, f32x4.mul(f32x4.add(velocity, nextVelocity), halfTick));
      const lane = (at - wordAt) / 4;
      const present = lanesOf(word >> lane);
      const steps = v128.and(present, areClear(position, next, radius, clearLow, clearHigh));
      v128.store(positions + at, v128.bitselect(next, position, steps));
      v128.store(velocities + at, v128.bitselect(nextVelocity, velocity, steps));
      const low = f32x4.add(lowWall, radius);
      const high = f32x4.sub(highWall, radius);
      const rests = v128.and(
        v128.and(f32x4.eq(velocity, f32x4.splat(0)), f32x4.lt(low, high)),
        f32x4.eq(position, v128.bitselect(high, low, floorIsHigh)),
      );
      nearWall |= i32x4.bitmask(v128.andnot(present, v128.or(steps, rests))) << lane;
    }
    for (; nearWall !== 0; nearWall &= nearWall - 1) {
      const body = wordAt + ctz(nearWall) * 4;
      const radius = load<f32>(radii + body);
      const low = f32(lowSide) + radius;
      fly(positions + body, velocities + body, gravity, low, f32(highSide) - radius);
    }
    at = wordAt + 128;
  }
}

/** The first id of the first word, from that of `id` on, in which some id is not a member. */
function firstWordWithGaps(members: usize, id: u32, end: u32): u32 {
  let first = id;
  while (first < end && load<i32>(members + first / 8) === -1) first += 32;
  return first;
}

/** All ones in the lanes whose bit is set, of the lowest four. */
function lanesOf(bits: u32): v128 {
  return i32x4.gt_s(v128.and(i32x4.splat(bits), i32x4(1, 2, 4, 8)), i32x4.splat(0));
}

function areClear(position: v128, next: v128, radius: v128, low: v128, high: v128): v128 {
  return v128.and(
    f32x4.ge(f32x4.pmin(next, position), f32x4.add(low, radius)),
    f32x4.le(f32x4.pmax(next, position), f32x4.sub(high, radius)),
  );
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
