import type { Object3D, WebGLRenderer } from "three";
import type { World } from "tickloom";

/** The entity that an object is about to be drawn for, and the moment that the frame shows. */
export interface ObjectFrame {
  /** Only to be read. */
  readonly world: World;
  readonly id: number;
  /** Seconds of the game's time. It moves smoothly between ticks, stops in a pause and runs backward in a rewind. */
  readonly time: number;
}

/** How one kind of three.js object is made and kept up to date. */
export interface ObjectMaker<Made extends Object3D = Object3D> {
  /** Gives a new object for an entity that has appeared. `gl` is for such as a `PMREMGenerator`. */
  create(gl: WebGLRenderer): Made;
  /** Called before each drawing. To look right after a rewind, set everything from `frame` alone. */
  update?(object: Made, frame: ObjectFrame): void;
  /** Frees what the engine cannot find. It finds the object's geometries, materials and their textures. */
  dispose?(object: Made): void;
}

export type Makers = ReadonlyMap<string, ObjectMaker>;

/** They outlive scenes and lost contexts, so they are kept by the renderer's own three.js renderer. */
export const providedMakers = new WeakMap<WebGLRenderer, Makers>();
