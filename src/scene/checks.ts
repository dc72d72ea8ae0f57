import type { Component, Resource } from "../ecs/definitions.ts";
import type { Table } from "../ecs/table.ts";
import { loadWorld } from "../runtime/load-world.ts";
import type { World } from "../runtime/world.ts";
import type { Draft } from "./draft.ts";
import type { PlacedBatch } from "./entities.ts";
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

export function runChecks(scene: Scene, draft: Draft, entities: readonly PlacedBatch[]): void {
  const isUsed = (subject: SceneCheck["subject"]) => {
    if (subject.kind === "table") return draft.rowsOf(subject.name).size > 0;
    if (subject.kind === "resource") return scene.population.resources.has(subject);
    return entities.some(({ components }) => components.has(subject));
  };
  const checks = scene.catalogue.plugins
    .flatMap((plugin) => plugin.checks ?? [])
    .filter(({ subject }) => isUsed(subject));
  if (checks.length === 0) return;

  // Checking a resource is no reason to load a million entities twice.
  const onlyResources = checks.every(({ subject }) => subject.kind === "resource");
  const population = { ...scene.population, ...(onlyResources && { entities: [] }) };
  const world = loadWorld({ ...scene, population }, {});
  // A load hands out serials in the order of the entries, so a serial tells an entity's entry.
  let spawned = 0;
  const lastSerials = entities.map(({ count }) => {
    spawned += count;
    return spawned;
  });
  const places: Places = {
    scene: draft.root,
    entity(id) {
      const serial = world.serials[id];
      const index = firstAtLeast(lastSerials, serial);
      const entry = entities[index];
      const member = serial - (lastSerials[index - 1] ?? 0) - 1;
      return entry?.placeOfMember?.(member) ?? entry?.place ?? draft.root;
    },
    row: (table, name) => draft.rowsOf(table.name).get(name)?.place ?? draft.root,
  };
  for (const check of checks) check.run(world, places);
}

function firstAtLeast(ascending: readonly number[], wanted: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}
