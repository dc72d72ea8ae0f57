import { type ComponentValues, defineEffectLog, type Easing } from "tickloom";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** How something is drawn, beside how it would be. `x` and `y` move it. */
export interface Look extends Point {
  /** Packed. It is laid over the thing's own colours, as strongly as its opacity says. */
  readonly colour: number;
  readonly opacity: number;
  readonly scale: number;
}

export const PLAIN: Look = { colour: 0, opacity: 1, scale: 1, x: 0, y: 0 };

/** The way from one look to another. */
export interface Change {
  readonly from: Look;
  readonly to: Look;
  readonly delay: number;
  readonly seconds: number;
  readonly ease: Easing;
  /** For the opacity, if it has its own. */
  readonly opacityEase?: Easing;
  /** Whether it shows as `from` during the delay. */
  readonly holds: boolean;
}

/** A change in how live entities are drawn: one, and then its descendants. */
export interface Retouch extends Change {
  readonly ids: readonly number[];
  readonly serials: readonly number[];
}

/** Drawables that belong to no entity. */
export interface Ghost extends Change {
  /** The components of each. They grow and shrink about the first. */
  readonly members: readonly (readonly ComponentValues[])[];
  /** It covers the screen, which is too much for someone who prefers reduced motion. */
  readonly isScreenFlash?: boolean;
}

/** The most entities that one effect takes in, and the most that all of one log show at once. */
export const MOST_MEMBERS = 4096;

export const Retouches = defineEffectLog<Retouch>("Retouches", { capacity: MOST_MEMBERS });
export const Ghosts = defineEffectLog<Ghost>("Ghosts", { capacity: 1024 });
