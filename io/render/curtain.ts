import { BufferGeometry, Mesh, type RawShaderMaterial } from "three";
import { createMaterial, fragmentSource, type Uniforms } from "./painters/painter.ts";

/** One triangle that covers its whole target, for a fragment shader to paint. */
export type Curtain = Mesh<BufferGeometry, RawShaderMaterial>;

const VERTEX = /* glsl */ `
void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}
`;

/** `fragment` sets `pixel`, premultiplied. */
export function createCurtain(fragment: string, uniforms: Uniforms): Curtain {
  const curtain = new Mesh(
    new BufferGeometry(),
    createMaterial(uniforms, VERTEX, fragmentSource(fragment)),
  );
  curtain.geometry.setDrawRange(0, 3);
  curtain.frustumCulled = false;
  return curtain;
}

export function disposeCurtain({ geometry, material }: Curtain): void {
  geometry.dispose();
  material.dispose();
}
