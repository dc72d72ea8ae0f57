import { hypot } from "tickloom";
import { turn } from "./polygons.ts";
import type { Point } from "./query-types.ts";

/** A chain has no inside, so it weighs as a strip of this width, in metres. */
const LINE_WIDTH = 0.1;

/** In kilograms and metres. `x` and `y` are the centre of mass, and `inertia` is about it. */
export interface Mass extends Point {
  readonly mass: number;
  readonly inertia: number;
}

/** What a body weighs while it has no solid shape. */
export const SHAPELESS: Mass = { mass: 1, inertia: 1, x: 0, y: 0 };

type Figure =
  | { readonly halfWidth: number; readonly halfHeight: number }
  /** A capsule, with half the length of its straight part. */
  | { readonly radius: number; readonly straight: number }
  | { readonly polygon: readonly Point[] }
  | { readonly line: readonly Point[] };

/** At a density of 1. */
export function massOfShape(figure: Figure): Mass {
  if ("halfWidth" in figure) return box(figure.halfWidth, figure.halfHeight);
  if ("radius" in figure) return capsule(figure.radius, figure.straight);
  if ("line" in figure) {
    return together(figure.line.slice(1).map((end, index) => strip(figure.line[index], end)));
  }
  const [first, ...others] = figure.polygon;
  return together(others.slice(1).map((last, index) => triangle(first, others[index], last)));
}

/** Several masses as one. */
export function together(parts: readonly Mass[]): Mass {
  const sum = (of: (part: Mass) => number) => parts.reduce((total, part) => total + of(part), 0);
  const mass = sum((part) => part.mass);
  const x = sum((part) => part.mass * part.x) / mass;
  const y = sum((part) => part.mass * part.y) / mass;
  const inertia = sum((part) => part.inertia + part.mass * squared(part, { x, y }));
  return { mass, inertia, x, y };
}

function box(halfWidth: number, halfHeight: number): Mass {
  const mass = 4 * halfWidth * halfHeight;
  const inertia = (mass * (halfWidth * halfWidth + halfHeight * halfHeight)) / 3;
  return { mass, inertia, x: 0, y: 0 };
}

function capsule(radius: number, straight: number): Mass {
  const middle = box(radius, straight);
  const ends = Math.PI * radius * radius;
  const reach = straight * (straight + (8 * radius) / (3 * Math.PI));
  const inertia = middle.inertia + ends * ((radius * radius) / 2 + reach);
  return { mass: middle.mass + ends, inertia, x: 0, y: 0 };
}

function strip(a: Point, b: Point): Mass {
  const halfLength = hypot(b.x - a.x, b.y - a.y) / 2;
  return { ...box(halfLength, LINE_WIDTH / 2), x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** A clockwise one counts against the rest, which is what makes a concave polygon come out right. */
function triangle(a: Point, b: Point, c: Point): Mass {
  const mass = turn(a, b, c) / 2;
  const inertia = (mass * (squared(a, b) + squared(b, c) + squared(c, a))) / 36;
  return { mass, inertia, x: (a.x + b.x + c.x) / 3, y: (a.y + b.y + c.y) / 3 };
}

function squared(a: Point, b: Point): number {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}
