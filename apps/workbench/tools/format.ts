import { Name, type World } from "tickloom";

export const count = (value: number) => value.toLocaleString("en");

/** The fewest digits that stand for the same 32-bit number, or ten of a 64-bit fraction. */
export function exact(value: number): string {
  if (Number.isInteger(value)) return `${value}`;
  if (Math.fround(value) !== value) return `${Number(value.toPrecision(10))}`;
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return `${Number(value.toPrecision(digits))}`;
}

export function brief(value: number): string {
  return `${Math.abs(value) >= 1e4 ? Math.round(value) : Number(value.toPrecision(4))}`;
}

export function milliseconds(time: number): string {
  return `${time.toFixed(time < 0.1 ? 3 : time < 10 ? 2 : time < 100 ? 1 : 0)} ms`;
}

export function bytes(size: number): string {
  return size < 2 ** 20 ? `${Math.ceil(size / 1024)} KiB` : `${(size / 2 ** 20).toFixed(1)} MiB`;
}

export function nameOf(world: World, id: number): string | undefined {
  return world.has(id, Name) ? world.read(id, Name).value : undefined;
}
