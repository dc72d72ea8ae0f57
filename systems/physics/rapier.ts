import type * as Rapier from "@dimforge/rapier2d-deterministic-compat";

export type { Rapier };

/** The library. It is there once a scene with the plugin has been read. */
export let rapier: typeof Rapier;

let loading: Promise<void> | undefined;

/** Fetches and starts Rapier, once. A failure is not kept, so that a later load tries again. */
export function loadRapier(): Promise<void> {
  loading ??= import("@dimforge/rapier2d-deterministic-compat")
    .then(async (library) => {
      await library.init();
      rapier = library;
    })
    .catch((thrown: unknown) => {
      loading = undefined;
      throw thrown;
    });
  return loading;
}

/** Rapier's own `restoreSnapshot` leaves two objects in WebAssembly's memory at each call. */
export function restoreSnapshot(bytes: Uint8Array): Rapier.World {
  const pipeline = new rapier.SerializationPipeline();
  const parts = pipeline.raw.deserializeAll(bytes);
  pipeline.free();
  const gravity = parts?.takeGravity();
  if (!parts || !gravity) throw new Error("Rapier cannot read its snapshot.");
  // The settings are given anew in each tick, so a file has no say in them.
  const restored = new rapier.World(
    rapier.VectorOps.fromRaw(gravity) as Rapier.Vector,
    undefined,
    parts.takeIslandManager(),
    parts.takeBroadPhase(),
    parts.takeNarrowPhase(),
    parts.takeBodies(),
    parts.takeColliders(),
    parts.takeImpulseJoints(),
  );
  parts.free();
  // The bindings have given the first body as the parent of each collider that has none.
  restored.colliders.forEach((collider) => {
    if (restored.colliders.raw.coParent(collider.handle) === undefined) {
      Object.assign(collider, { _parent: null });
    }
  });
  return restored;
}
