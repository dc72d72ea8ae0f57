import type { $ZodType, output } from "zod/v4/core";
import type { Component, Resource } from "../ecs/definitions.ts";
import type { Table } from "../ecs/table.ts";
import type { Catalogue } from "../runtime/definitions/catalogue.ts";
import type { EntityData, PrefabData } from "./data.ts";
import type { Place } from "./problems.ts";

/**
 * What a scene key can look up and add while the scene is read. Whatever it adds is checked like
 * the rest of the scene, with problems reported at the `from` given (by default, at the key).
 */
export interface Expansion {
  /** Where the key's value was written: `place.at("rows", 2).report("too short.")`. */
  readonly place: Place;
  /** What followed a `#` in the scene's path. A key that offers fragments acts on it. */
  readonly fragment: string | undefined;
  /** Says that the scene can also be read as `path#name`. A build then holds what that needs. */
  offerFragment(name: string): void;
  /** Every component that the scene's plugins define. */
  readonly components: ReadonlyMap<string, Component>;
  /** All that they define: events, resources and commands too. */
  readonly catalogue: Catalogue;
  /**
   * Adds one of the host's plugins to the scene, unless the scene has it. Use it for a plugin that
   * only some values of the key need. Its own scene keys are not read.
   */
  addPlugin(name: string, from?: Place): Promise<void>;
  /** The names of the prefabs so far. */
  prefabNames(): string[];
  /** The names of the entities so far. */
  entityNames(): string[];
  /** A prefab's components, inherited ones included. */
  componentsOf(prefab: string): Component[];
  /** The fields that a prefab sets on a component, inherited ones included, unchecked. */
  valuesOf(prefab: string, component: Component): Readonly<Record<string, unknown>>;
  /** A table's row as written so far, unchecked. */
  rowOf(table: Table, name: string): unknown;
  /**
   * @internal Whether the finished scene has this row or, without a table, this entity. A later key
   * may add it, so the answer is yes at first. If that proves wrong, every key is expanded again.
   */
  willHave(name: string, table?: Table): boolean;
  /**
   * A path written in this key's file (or in the file `from`, itself such a result), as a path from
   * the scene's own file: the form to keep in tables and to give to `readFile`.
   */
  resolve(path: string, from?: string): string;
  /** Rejects if the file cannot be read. A `FileError` thrown by `expand` is reported as it is. */
  readFile(resolved: string): Promise<Uint8Array>;
  /** The names of the files in a folder, sorted. Rejects if the host cannot list it. */
  listFolder(resolved: string): Promise<string[]>;
  /** Parses a JSON file that was read. `source.value` of the result is its data. */
  parseJson(resolved: string, bytes: Uint8Array): Place;
  /** The name that messages give to a resolved path. */
  fileName(resolved: string): string;
  /** `placeOfMember` tells checks where each of an entry's `count` entities was written. */
  addEntity(entity: EntityData, from?: Place, placeOfMember?: (index: number) => Place): void;
  addPrefab(name: string, prefab: PrefabData, from?: Place): void;
  addRow(table: Table, name: string, row: unknown, from?: Place): void;
  /** Fields that the scene sets under `"resources"` win over these. */
  addResource(resource: Resource, values: object, from?: Place): void;
}

/** A top-level key of scene files that a plugin turns into plain entities, prefabs and rows. */
export interface SceneKey<Schema extends $ZodType = $ZodType, Name extends string = string> {
  readonly kind: "scene key";
  readonly name: Name;
  readonly schema: Schema;
  expand(value: output<Schema>, scene: Expansion): void | Promise<void>;
}

/** Adds a top-level key to scene files. `schema` checks its value; `expand` adds to the scene. */
export function defineSceneKey<const Name extends string, Schema extends $ZodType>(
  name: Name,
  schema: Schema,
  expand: SceneKey<Schema>["expand"],
): SceneKey<Schema, Name> {
  return { kind: "scene key", name, schema, expand };
}
