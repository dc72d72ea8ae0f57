import type { World } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";

/** Positions and velocities, without the gaps between ids. */
export function columnsOf(world: World): Float32Array[] {
  const ids = world.query(Position);
  return [world.columns(Position), world.columns(Velocity)]
    .flatMap(({ x, y }) => [x, y])
    .map((column) => Float32Array.from(ids, (id) => column[id]));
}

/** In 32 bits, the odd entity takes a branch one tick sooner than in 64, and so parts from its twin. */
export function demandClose(what: string, ours: Float32Array, theirs: Float32Array): void {
  const strays = ours.filter((value, index) => !(Math.abs(value - theirs[index]) < 0.01)).length;
  if (strays > ours.length / 1000)
    throw new Error(`${what}: ${strays} values differ from the peer's.`);
}
