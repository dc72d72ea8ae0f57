import { defineCache, type ValueChanges, type World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import type { Bounds } from "./bounds.ts";
import type { Pairing } from "./pairing.ts";

export const POSITION_GEOMETRY = ["x", "y"] as const;
export const COLLIDER_GEOMETRY = ["offsetX", "offsetY", "width", "height", "radius"] as const;
type GeometryField = (typeof POSITION_GEOMETRY | typeof COLLIDER_GEOMETRY)[number];
type Geometry = Readonly<Record<GeometryField, Float32Array>>;

/** Twice the largest relative step between 32-bit floats. */
export const ROUNDING = 1 / 0x40_0000;

function geometryOf(world: World): Geometry {
  const { x, y } = world.columns(Position);
  const { offsetX, offsetY, width, height, radius } = world.columns(Collider);
  return { x, y, offsetX, offsetY, width, height, radius };
}

/** The shapes as of the last `catchUp` of something that tracks all of their fields. */
export function copiedShapes(changes: ValueChanges): Shapes {
  const copies = [
    ...POSITION_GEOMETRY.map((key) => [key, changes.copyOf(Position, key)]),
    ...COLLIDER_GEOMETRY.map((key) => [key, changes.copyOf(Collider, key)]),
  ];
  return new Shapes(Object.fromEntries(copies) as Geometry);
}

/** Reads each collider as a box with rounded corners. */
export class Shapes {
  constructor(readonly columns: Geometry) {}

  x(id: number): number {
    return this.columns.x[id] + this.columns.offsetX[id];
  }

  y(id: number): number {
    return this.columns.y[id] + this.columns.offsetY[id];
  }

  radius(id: number): number {
    return Math.max(0, this.columns.radius[id]);
  }

  halfWidth(id: number): number {
    return this.columns.radius[id] > 0 ? 0 : Math.abs(this.columns.width[id]) / 2;
  }

  halfHeight(id: number): number {
    return this.columns.radius[id] > 0 ? 0 : Math.abs(this.columns.height[id]) / 2;
  }

  reachX(id: number): number {
    const radius = this.columns.radius[id];
    return radius > 0 ? radius : Math.abs(this.columns.width[id]) / 2;
  }

  reachY(id: number): number {
    const radius = this.columns.radius[id];
    return radius > 0 ? radius : Math.abs(this.columns.height[id]) / 2;
  }

  /** The smaller of its width and its height. */
  thickness(id: number): number {
    return 2 * Math.min(this.reachX(id), this.reachY(id));
  }

  /** How far rounding can put a collider's edge from where it belongs. */
  skin(id: number): number {
    const size = this.reachX(id) + this.reachY(id);
    return (Math.abs(this.x(id)) + Math.abs(this.y(id)) + size) * ROUNDING;
  }

  bound(id: number, bounds: Bounds): Bounds {
    return bounds.setAround(this.x(id), this.y(id), this.reachX(id), this.reachY(id));
  }

  /** Sets up `pairing` for two colliders where they are. */
  pair(first: number, second: number, pairing: Pairing): Pairing {
    pairing.x = this.x(first) - this.x(second);
    pairing.y = this.y(first) - this.y(second);
    pairing.halfWidth = this.halfWidth(first) + this.halfWidth(second);
    pairing.halfHeight = this.halfHeight(first) + this.halfHeight(second);
    pairing.radius = this.radius(first) + this.radius(second);
    return pairing;
  }
}

export const LiveShapes = defineCache("collider shapes", (world) => new Shapes(geometryOf(world)), {
  survivesRewind: true,
});
