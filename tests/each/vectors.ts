// A game's own vector library, in both of the usual styles.
export interface Vector {
  x: number;
  y: number;
}

export const ZERO: Vector = { x: 0, y: 0 };

export const vector = (x = 0, y = x): Vector => ({ x, y });
export const add = (a: Vector, b: Vector) => vector(a.x + b.x, a.y + b.y);
export const scale = ({ x, y }: Vector, by: number) => vector(x * by, y * by);
export const length = (v: Vector) => Math.sqrt(v.x * v.x + v.y * v.y);

export function limit(v: Vector, most: number): Vector {
  const size = length(v);
  return size > most ? scale(v, most / size) : v;
}

export function normalizeInPlace<V extends Vector>(v: V): V {
  const size = length(v);
  if (size === 0) return v;
  v.x /= size;
  v.y /= size;
  return v;
}
