import type { Json, JsonObject } from "../json.ts";

/** One step of a plugin's `migrations`: what turns a save of the version before into this one's. */
export interface Migration {
  /** A plugin starts at version 1, so its steps are numbered 2, 3 and so on. */
  readonly version: number;
  migrate(save: SaveEditor): void;
}

/**
 * A save that is being opened, with the scene that it holds. Everything goes by the name that it has
 * at this step, and a call about something that the save lacks does nothing.
 */
export interface SaveEditor {
  /** A component, behaviour, resource, list, event, relation, table or state part. */
  rename(from: string, to: string): void;
  /** Drops one of those on purpose, so that `unplaced` does not name it. */
  remove(name: string): void;
  /** `owner` is a component, behaviour, resource, list, event or relation, here and below. */
  renameField(owner: string, from: string, to: string): void;
  removeField(owner: string, field: string): void;
  /** One of an enum's names, a row's name or a text, wherever this field holds it. */
  renameValue(owner: string, field: string, from: string, to: string): void;
  /** Replaces each value of a field, or each element of an array. An entity is its id. */
  convertField<Old>(owner: string, field: string, convert: (value: Old) => unknown): void;
  /** Sets a field, new or not, from all that its holder has. Prefabs are left as they are. */
  deriveField<Old extends object>(
    owner: string,
    field: string,
    derive: (values: Old) => unknown,
  ): void;
  /** Drops the entities that have this component, or those of them whose fields pass `which`. */
  despawn<Old extends object>(component: string, which?: (values: Old) => boolean): void;
  renamePrefab(from: string, to: string): void;
  /** Replaces a prefab, which comes as the scene wrote it. Saved entities stay as they are. */
  convertPrefab<Old>(name: string, convert: (prefab: Old) => JsonObject): void;
  /** Drops a prefab, those that extend it and the scene's entries of them. Saved entities stay. */
  removePrefab(name: string): void;
  /** Replaces a table's rows, which come by name as the scene wrote them. */
  convertTable<Row>(name: string, convert: (rows: Record<string, Row>) => JsonObject): void;
  /** Gives a table those of these rows that it lacks, even if the scene wrote no such table. */
  addRows(table: string, rows: Readonly<Record<string, unknown>>): void;
  /** A key of storage. */
  renameKey(from: string, to: string): void;
  /** Replaces what storage holds under a key. Undefined unsets it. */
  convertKey<Old>(name: string, convert: (value: Old) => Json | undefined): void;
  /** Replaces what a state part saved, before its `read` or `restore` gets it. */
  convertPart<Old>(name: string, convert: (saved: Old) => unknown): void;
}

/** What a plugin does about another's call on a save, just before that takes effect. */
export type MigrationFollower = Partial<
  Pick<SaveEditor, "rename" | "remove" | "renameField" | "removeField" | "convertField">
>;
