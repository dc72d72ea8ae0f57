import type { Material, Mesh, Object3D, ShaderMaterial, SkinnedMesh, Texture } from "three";

interface Resource {
  dispose(): void;
}

/** Frees what objects hold on the GPU. What several share is freed when the last of them goes. */
export class Resources {
  readonly #holders = new Map<Resource, number>();
  readonly #held = new Map<Object3D, ReadonlySet<Resource>>();

  hold(object: Object3D): void {
    const held = resourcesOf(object);
    this.#held.set(object, held);
    for (const resource of held) this.#count(resource, 1);
  }

  /** An `update` may have given it others since, which are freed too. */
  release(object: Object3D): void {
    const held = this.#held.get(object) ?? [];
    this.#held.delete(object);
    for (const resource of held) this.#count(resource, -1);
    for (const resource of new Set([...held, ...resourcesOf(object)])) {
      if (!this.#holders.has(resource)) resource.dispose();
    }
  }

  #count(resource: Resource, change: number): void {
    const count = (this.#holders.get(resource) ?? 0) + change;
    if (count > 0) this.#holders.set(resource, count);
    else this.#holders.delete(resource);
  }
}

function resourcesOf(root: Object3D): Set<Resource> {
  const found: unknown[] = [];
  root.traverse((part) => {
    const materials = [(part as Mesh).material ?? []].flat();
    // A light holds its shadow map, and an instanced mesh its matrices.
    found.push(part, (part as Mesh).geometry, (part as SkinnedMesh).skeleton);
    found.push(...materials, ...materials.flatMap(texturesOf));
  });
  return new Set(found.filter((it): it is Resource => Boolean((it as Partial<Resource>)?.dispose)));
}

/** A render target's texture is left to whoever drew it, since it could not be sent again. */
function texturesOf(material: Material): Texture[] {
  const uniforms = Object.values((material as ShaderMaterial).uniforms ?? {});
  return [...Object.values(material), ...uniforms.flatMap(({ value }) => value)].filter(
    (it) => it?.isTexture && !it.isRenderTargetTexture,
  );
}
