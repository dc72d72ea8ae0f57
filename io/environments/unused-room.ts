import type { World } from "tickloom";

const MEGABYTE = 1_000_000;
const LARGE_BATCH = 256 * MEGABYTE;

/** Warns if so many worlds like this one would be large, and mostly the default capacity's spare room. */
export function warnOfUnusedRoom(world: World, worlds: number): void {
  const bytes = world.byteLength * worlds;
  if (bytes <= LARGE_BATCH || world.scene.data.capacity !== undefined) return;
  const { plain, size } = world.state.ids;
  const spare = plain.countFree(size);
  if (spare <= size / 2) return;
  const figure = (value: number) => Math.round(value).toLocaleString("en");
  console.warn(
    `${figure(worlds)} worlds will take at least ${figure(bytes / MEGABYTE)} MB, and most of that is unused: ` +
      `each has room for ${figure(world.capacity)} entities, and starts with ${figure(world.capacity - spare)}. ` +
      'Set "capacity" in the scene to the most that the game needs at once.',
  );
}
