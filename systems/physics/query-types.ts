import type { Component } from "tickloom";

/** A place in the world, or a direction, in the scene's units. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Centred on `x` and `y`: a circle if it has a `radius`, a box if it has a size, or else a point. */
export interface Area extends Point {
  readonly radius?: number;
  readonly width?: number;
  readonly height?: number;
  /** Turns a box, in radians. */
  readonly angle?: number;
}

/** Narrows the shapes that a query finds. By default it leaves none out. */
export interface Filter {
  /** Only shapes on one of these layers. */
  readonly mask?: number;
  /** Only entities with this component. */
  readonly with?: Component;
  /** Leaves out this entity and its shapes, such as the one that is looking. */
  readonly except?: number;
  /** `false` leaves sensors out. */
  readonly sensors?: boolean;
}

/** A `Filter` with a limit on distance. */
export interface Reach extends Filter {
  /** How far to look. By default there is no limit. */
  readonly within?: number;
}

/** Where a cast met a shape, how far it had come, and which way the surface faces there. */
export interface RayHit extends Point {
  /** The body, or the sensor. */
  readonly entity: number;
  /** The same as `entity`, unless the shape that was hit is on a child of it. */
  readonly shape: number;
  readonly distance: number;
  readonly normalX: number;
  readonly normalY: number;
}
