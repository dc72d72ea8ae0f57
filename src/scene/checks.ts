import type { Blueprint } from "../ecs/blueprint.ts";
import type { Component, Resource } from "../ecs/definitions.ts";
import type { Table } from "../ecs/table.ts";
import { loadWorld } from "../runtime/load-world.ts";
import type { World } from "../runtime/world.ts";
import type { Draft } from "./draft.ts";
import { childFinder, entryFinder } from "./origin.ts";
import type { Place } from "./problems.ts";
import type { Scene } from "./scene.ts";

/** Where the parts of a scene were written, to report a problem there. */
export interface Places {
  readonly scene: Place;
  entity(id: number): Place;
  row(table: Table, name: string): Place;
}

/** A rule that a scene must meet, beyond the shape of its data. */
export interface SceneCheck {
  readonly subject: Component | Resource | Table;
  run(world: World, places: Places): void;
}

/**
 * `run` reads the world as loaded, before any system or hook, and reports what is wrong:
 * `places.entity(id).report("...")`. It is skipped if the scene has no entity or row of `subject`.
 * The check of a resource runs if the scene sets it, and must not count on seeing any entity.
 */
export function defineCheck(subject: SceneCheck["subject"], run: SceneCheck["run"]): SceneCheck {
  return { subject, run };
}

export function runChecks(scene: Scene, draft: Draft): void {
  const { entities } = scene.population;
  const broods = new Set(entities.flatMap(({ family }) => (family ? [family.descendants] : [])));
  const isUsed = (subject: SceneCheck["subject"]) => {
    if (subject.kind === "table") return draft.rowsOf(subject.name).size > 0;
    if (subject.kind === "resource") return scene.population.resources.has(subject);
    const holds = ({ components }: { components: Blueprint }) => components.has(subject);
    return entities.some(holds) || [...broods].some((descendants) => descendants.some(holds));
  };
  const checks = scene.catalogue.plugins
    .flatMap((plugin) => plugin.checks ?? [])
    .filter(({ subject }) => isUsed(subject));
  if (checks.length === 0) return;

  // Checking a resource is no reason to load a million entities twice.
  const onlyResources = checks.every(({ subject }) => subject.kind === "resource");
  const population = { ...scene.population, ...(onlyResources && { entities: [] }) };
  const world = loadWorld({ ...scene, population }, {});
  const entryOf = entryFinder(scene);
  const childOf = childFinder(entities);
  const places: Places = {
    scene: draft.root,
    entity: (id) => (entryOf(world.serials[id]) ?? childOf(world.serials[id]))?.place ?? draft.root,
    row: (table, name) => draft.rowsOf(table.name).get(name)?.place ?? draft.root,
  };
  for (const check of checks) check.run(world, places);
  world.dispose();
}
