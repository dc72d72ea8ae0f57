import type { Component, Resource } from "../../ecs/definitions.ts";
import type { Table } from "../../ecs/table.ts";
import type { Relation } from "../../relations/relation.ts";
import type { SceneCheck } from "../../scene/checks.ts";
import type { SceneKey } from "../../scene/scene-key.ts";
import { warnOfMisspelling } from "../../text/suggest.ts";
import type { List } from "../state/list.ts";
import type { StatePart } from "../state/state-part.ts";
import type { World } from "../world.ts";
import type { Command } from "./commands.ts";
import type { EventType, Watcher } from "./events.ts";
import type { Migration, MigrationFollower, SaveEditor } from "./migration.ts";
import type { System } from "./system.ts";

export interface PluginParts {
  readonly name: string;
  /** These come along, and their systems run first. */
  readonly requires?: readonly Plugin[];
  /** Fetches or starts what its systems need, such as WebAssembly. Each read of a scene awaits it. */
  readonly prepare?: () => Promise<unknown>;
  /** Behaviours too, whose hooks run in this order. */
  readonly components?: readonly Component[];
  readonly resources?: readonly Resource[];
  readonly lists?: readonly List[];
  readonly relations?: readonly Relation[];
  readonly stateParts?: readonly StatePart[];
  readonly tables?: readonly Table[];
  readonly events?: readonly EventType[];
  readonly commands?: readonly Command[];
  readonly watchers?: readonly Watcher[];
  /** Further watchers, for the events that a scene's tables name. Called for each new world. */
  readonly sceneWatchers?: (world: World) => readonly Watcher[];
  readonly sceneKeys?: readonly SceneKey[];
  /** What brings an older save up to date, a step for each version from 2 on. */
  readonly migrations?: readonly Migration[];
  /** For a plugin that holds the names of others' definitions as text, which their migrations must reach. */
  readonly followMigrations?: (save: SaveEditor) => MigrationFollower;
  /** Rules that a scene must meet before it loads. */
  readonly checks?: readonly SceneCheck[];
  /** Run once when a scene has loaded, before any `onInit`. */
  readonly setup?: readonly System[];
  readonly early?: readonly System[];
  readonly update?: readonly System[];
  readonly late?: readonly System[];
  /** For what only the eye sees. They run last in every tick, load and edit, once all has moved. */
  readonly present?: readonly System[];
  /** Called when a prefab with children has been spawned. `ids` holds its own id, then theirs. */
  readonly onChildrenSpawned?: (world: World, ids: readonly number[]) => void;
}

const KEYS: readonly (keyof PluginParts)[] = [
  "name",
  "requires",
  "prepare",
  "components",
  "resources",
  "lists",
  "relations",
  "stateParts",
  "tables",
  "events",
  "commands",
  "watchers",
  "sceneWatchers",
  "sceneKeys",
  "migrations",
  "followMigrations",
  "checks",
  "setup",
  "early",
  "update",
  "late",
  "present",
  "onChildrenSpawned",
];

/** What a scene can write about. */
export type SceneDefinition = Component | Resource | Relation | Table | SceneKey;

/** Definitions and systems that a scene can list, as `definePlugin` makes them. */
export interface Plugin<Defined = SceneDefinition> extends PluginParts {
  readonly kind: "plugin";
  /** Carries the types that check a scene written in TypeScript; never set. */
  readonly defined?: Defined;
}

type Listed<Parts, Key extends keyof PluginParts> =
  Parts extends Record<Key, readonly (infer Item)[]> ? Item : never;

export type DefinedBy<P> = P extends Plugin<infer Defined> ? Defined : never;

/** Bundles definitions, and the order of the systems that use them, for scenes to list. */
export function definePlugin<const Parts extends PluginParts>(
  parts: Parts & Record<Exclude<keyof Parts, keyof PluginParts>, never>,
): Plugin<
  | Listed<Parts, "components">
  | Listed<Parts, "resources">
  | Listed<Parts, "relations">
  | Listed<Parts, "tables">
  | Listed<Parts, "sceneKeys">
  | DefinedBy<Listed<Parts, "requires">>
> {
  warnOfMisspelling(`The plugin "${parts.name}"`, parts, KEYS);
  return { ...parts, kind: "plugin" };
}

export function isPlugin(value: unknown): value is Plugin {
  return (value as Plugin | null | undefined)?.kind === "plugin";
}
