import type { World } from "tickloom";
import { Camera } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";

/** Where things are drawn while an online match eases them to where a rollback has put them. */
export interface Corrections {
  /** Stands in for the columns of `Position`. */
  readonly positions: { readonly x: Float32Array; readonly y: Float32Array };
  /** Added to the camera's place. */
  readonly camera: { readonly x: number; readonly y: number };
}

/** A world has an entry only while something is being eased. */
export const corrections = new WeakMap<World, Corrections>();

export function drawnCamera(world: World) {
  const camera = world.read(Camera);
  const shift = corrections.get(world)?.camera;
  return shift ? { ...camera, x: camera.x + shift.x, y: camera.y + shift.y } : camera;
}

export function drawnPositions(world: World): Corrections["positions"] {
  return corrections.get(world)?.positions ?? world.columns(Position);
}
