import { type Mesh, RawShaderMaterial } from "three";
import type { LayeredObject } from "../feature.ts";
import type { View } from "../view.ts";

/**
 * Has the objects' shaders compiled without the prelude's code for a camera that turns or snaps, until
 * one does. They keep that code from then on, so that a swaying camera compiles nothing twice.
 */
export function compileForCamera(objects: readonly LayeredObject[], view: View): void {
  const isPlain = view.angle === 0 && !view.snaps;
  for (const { object } of objects) {
    const { material } = object as Partial<Mesh>;
    if (!(material instanceof RawShaderMaterial)) continue;
    const { defines, vertexShader } = material;
    defines.PLAIN_CAMERA ??= isPlain && vertexShader.includes("PLAIN_CAMERA");
    if (defines.PLAIN_CAMERA && !isPlain) {
      defines.PLAIN_CAMERA = false;
      material.needsUpdate = true;
    }
  }
}
