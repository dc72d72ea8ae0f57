import { defineCache, type IdList, type World } from "tickloom";
import { Body } from "tickloom/components/collision";
import { Bounds } from "./bounds.ts";
import { IdBuffer } from "./buffers.ts";
import { BodyMover } from "./mover.ts";
import { Pairing } from "./pairing.ts";
import { Motion, TickWorkspace, TOUCH_SKINS } from "./workspace.ts";

/** A solid of a lift or of a stack, and how far it takes what stands on it. */
interface Support {
  readonly id: number;
  readonly lift: number;
  rideX: number;
  rideY: number;
}

const Scratch = defineCache(
  "stacks",
  () => ({ bounds: new Bounds(), found: new IdBuffer(), pairing: new Pairing() }),
  { survivesRewind: true },
);

/** The farthest that a lift which carries stacks has moved in this tick. */
export function longestStackRide(world: World, bodies: IdList): number {
  const { paths, driver } = world.cache(TickWorkspace);
  const { carriesStacks } = world.columns(Body);
  let longest = 0;
  for (let index = 0; index < bodies.length; index++) {
    const id = bodies[index];
    if (carriesStacks[id] === 0 || driver[id] === 0) continue;
    const ride = Math.abs(paths.moveX(id)) + Math.abs(paths.moveY(id));
    if (ride > longest && ride < Infinity) longest = ride;
  }
  return longest;
}

/**
 * Moves the riders of those lifts a storey at a time, from the bottom, and the foremost of each storey
 * first. A rider goes as far as the one under it was carried, so a stack that is stopped stays whole.
 */
export function moveStacks(world: World, colliders: IdList): void {
  const { shapes, paths, driver } = world.cache(TickWorkspace);
  const { carriesStacks } = world.columns(Body);
  const mover = world.cache(BodyMover);
  const lead = ({ id, rideX }: Support) => shapes.x(id) * Math.sign(rideX);
  let storey: Support[] = [];
  for (const id of colliders) {
    const lift = driver[id];
    if (lift === 0 || carriesStacks[lift] === 0) continue;
    const [rideX, rideY] = [paths.moveX(lift), paths.moveY(lift)];
    if (Number.isFinite(rideX + rideY)) storey.push({ id, lift, rideX, rideY });
  }
  const storeys: { rider: Support; under: Support }[][] = [];
  while (storey.length > 0) {
    const riders = storey.flatMap((under) =>
      claimRiders(world, under).map((id) => ({ rider: { ...under, id }, under })),
    );
    riders.sort((a, b) => lead(b.rider) - lead(a.rider) || a.rider.id - b.rider.id);
    storeys.push(riders);
    storey = riders.map(({ rider }) => rider);
  }
  for (const { rider, under } of storeys.flat()) {
    mover.moveInStack(rider.id, under.rideX, under.rideY);
    rider.rideX = mover.near.rideX;
    rider.rideY = mover.near.rideY;
  }
}

/** The waiting bodies that stood on a support as the tick began. Its lift becomes their carrier. */
function claimRiders(world: World, { id: support, lift }: Support): number[] {
  const workspace = world.cache(TickWorkspace);
  const { shapes, paths, motion, carrier } = workspace;
  const { bounds, found, pairing } = world.cache(Scratch);
  const { floor } = world.columns(Body);
  const hasMoved = motion[support] === Motion.free;
  const x = hasMoved ? paths.startX(support) : shapes.x(support);
  const y = hasMoved ? paths.startY(support) : shapes.y(support);
  bounds.setAround(x, y, shapes.reachX(support), shapes.reachY(support));
  found.length = 0;
  world.cache(BodyMover).near.movingSolids.search(bounds, found);
  const riders: number[] = [];
  for (const id of found.ids.subarray(0, found.length)) {
    if (motion[id] !== Motion.waiting || carrier[id] !== 0) continue;
    if (floor.get(id) === 0) {
      // A body that has just been put there has no floor yet.
      shapes.pair(id, support, pairing);
      pairing.x = shapes.x(id) - x;
      pairing.y = shapes.y(id) - y;
      const skin = shapes.skin(id);
      if (Math.abs(pairing.gap()) > TOUCH_SKINS * skin || pairing.isCornerToCorner(skin)) continue;
      if (pairing.normalY < Math.abs(pairing.normalX) || !workspace.meet(id, support)) continue;
    } else if (floor.get(id) !== support) continue;
    carrier[id] = lift;
    riders.push(id);
  }
  return riders;
}
