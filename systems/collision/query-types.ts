import type { Component } from "tickloom";

/** A place in the world, in the scene's units. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Centred on `x` and `y`: a circle if it has a `radius`, a box if it has a size, or else a point. */
export interface Area extends Point {
  readonly radius?: number;
  readonly width?: number;
  readonly height?: number;
}

/** Narrows the colliders that a query finds. By default it leaves none out. */
export interface Filter {
  /** Only colliders on one of these layers. */
  readonly mask?: number;
  /** Only entities with this component. */
  readonly with?: Component;
  /** Leaves this entity out, such as the one that is looking. */
  readonly except?: number;
  /** `false` leaves triggers out. */
  readonly triggers?: boolean;
}

/** A `Filter` with a limit on distance. */
export interface Reach extends Filter {
  /** How far to look. By default there is no limit. */
  readonly within?: number;
}

/** Where a ray met a collider, how far it had come, and which way the surface faces there. */
export interface RayHit extends Point {
  readonly entity: number;
  /** The same as `entity`, unless what was hit is a part of it, such as one tile. */
  readonly collider: number;
  readonly distance: number;
  readonly normalX: number;
  readonly normalY: number;
}
