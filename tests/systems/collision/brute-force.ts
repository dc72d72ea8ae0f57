import fc from "fast-check";
import type { World } from "tickloom";
import { Collider, IsStatic } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";

/** Eighths are exact in a float, so shapes often abut exactly, and both sides agree when they do. */
const eighths = (min: number, max: number) => fc.integer({ min, max }).map((value) => value / 8);
export const coordinates = fc.oneof(
  { weight: 12, arbitrary: eighths(-80, 80) },
  { weight: 2, arbitrary: eighths(-8000, 8000) },
  { weight: 1, arbitrary: fc.constantFrom(1e9, -1e9, 1e30) },
);
export const sizes = fc.oneof(
  { weight: 12, arbitrary: eighths(1, 32) },
  { weight: 1, arbitrary: fc.constantFrom(1 / 1024, 64, 4096, 2 ** 31) },
);

export const colliders = fc.record({
  position: fc.record({ x: coordinates, y: coordinates }),
  shape: fc.record({
    width: sizes,
    height: sizes,
    radius: fc.oneof(fc.constant(0), sizes),
    offsetX: eighths(-8, 8),
    layers: fc.constantFrom(1, 1, 2, 3, 0x8000_0000),
    mask: fc.constantFrom(0xffff_ffff, 0xffff_ffff, 1, 2),
  }),
  isStatic: fc.boolean(),
});
export type Made = typeof colliders extends fc.Arbitrary<infer Value> ? Value : never;

export function make(world: World, { position, shape, isStatic }: Made): void {
  world.spawn(Position(position), Collider(shape), ...(isStatic ? [IsStatic] : []));
}

export interface Shape {
  x: number;
  y: number;
  width: number;
  height: number;
  radius: number;
}

export function shapeOf(world: World, id: number): Shape {
  const { x, y } = world.read(id, Position);
  const { width, height, radius, offsetX } = world.read(id, Collider);
  return { x: x + offsetX, y, width, height, radius };
}

/** 0 from inside. */
export function distanceTo(shape: Shape, x: number, y: number): number {
  const [acrossX, acrossY] = [Math.abs(x - shape.x), Math.abs(y - shape.y)];
  if (shape.radius > 0) return Math.max(0, Math.sqrt(acrossX ** 2 + acrossY ** 2) - shape.radius);
  const [outX, outY] = [acrossX - shape.width / 2, acrossY - shape.height / 2];
  return Math.sqrt(Math.max(0, outX) ** 2 + Math.max(0, outY) ** 2);
}

export function overlap(a: Shape, b: Shape): boolean {
  if (a.radius > 0) return distanceTo(b, a.x, a.y) < a.radius;
  if (b.radius > 0) return overlap(b, a);
  return (
    Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2
  );
}

export function allPairs(world: World): string[] {
  const all = [...world.query(Collider)].map((id) => ({
    id,
    shape: shapeOf(world, id),
    isStatic: world.has(id, IsStatic),
    ...world.read(id, Collider),
  }));
  return all.flatMap((a, index) =>
    all
      .slice(index + 1)
      .filter((b) => !(a.isStatic && b.isStatic) && a.layers & b.mask && b.layers & a.mask)
      .filter((b) => overlap(a.shape, b.shape))
      .map((b) => `${a.id} ${b.id}`),
  );
}
