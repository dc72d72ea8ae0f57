import type { Object3D } from "three";
import type { Renderer } from "../renderer.ts";
import { type Makers, type ObjectMaker, providedMakers } from "./makers.ts";

export type { ObjectFrame, ObjectMaker } from "./makers.ts";

/** Gives `maker` back as it is, so that `update` and `dispose` know the type that `create` gives. */
export function defineObject<Made extends Object3D>(maker: ObjectMaker<Made>): ObjectMaker<Made> {
  return maker;
}

/**
 * Tells a renderer how to make the object for each name that a `ThreeObject` may have, in place of any
 * that it was told of before. Gives its undoing.
 */
export function provideObjects(
  renderer: Renderer,
  makers: Readonly<Record<string, ObjectMaker>>,
): () => void {
  const provided: Makers = new Map(Object.entries(makers));
  for (const [name, maker] of provided) {
    if (typeof maker?.create !== "function") {
      throw new Error(
        `provideObjects: "${name}" has no "create". Write { create: () => new Mesh(shape, material) }.`,
      );
    }
  }
  providedMakers.set(renderer.gl, provided);
  renderer.draw();
  return () => {
    if (providedMakers.get(renderer.gl) === provided) providedMakers.delete(renderer.gl);
  };
}
