import type { World } from "../runtime/world.ts";
import type { Scene } from "../scene/scene.ts";

const stepsByScene = new WeakMap<Scene, ReadonlySet<string>>();

/** The names that only systems and watchers with `presentation: true` have. */
export function presentationSteps(world: World): ReadonlySet<string> {
  const { scene } = world;
  const known = stepsByScene.get(scene);
  if (known) return known;
  const { catalogue } = scene;
  const steps = [
    ...Object.values(catalogue.systems),
    ...catalogue.watchersIn(world).values(),
  ].flat();
  const names = new Set(steps.map(({ name }) => name));
  for (const { name, presentation } of steps) if (!presentation) names.delete(name);
  stepsByScene.set(scene, names);
  return names;
}

/** Whether a step may go differently once presentation is blanked. */
export function mayReadPresentation(world: World, step: string): boolean {
  const systems = Object.values(world.scene.catalogue.systems).flat();
  const isAllowed = systems.some(
    ({ name, readsPresentation }) => name === step && readsPresentation,
  );
  return isAllowed || presentationSteps(world).has(step);
}

/**
 * Puts presentation's fields to their defaults and empties its state parts, so that a rule which
 * reads them goes differently. Gives whether the world has any.
 */
export function blankPresentation(world: World): boolean {
  const parts = world.scene.catalogue.stateParts.filter(({ presentation }) => presentation);
  const stores = world.state.stores.filter(({ definition }) => definition.presentation);
  for (const part of parts) part.dispose(world);
  for (const store of stores) store.members.forEachId((id) => store.reset(id));
  return parts.length + stores.length > 0;
}
