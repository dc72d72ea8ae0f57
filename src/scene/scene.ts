import type { Blueprint } from "../ecs/blueprint.ts";
import type { Population } from "../ecs/populate.ts";
import type { WorldLayout } from "../ecs/state.ts";
import type { Catalogue } from "../runtime/definitions/catalogue.ts";
import type { SceneData } from "./data.ts";
import type { PlacedBatch } from "./entities.ts";
import type { EntryList } from "./entry-list.ts";
import type { SceneLibrary } from "./library.ts";
import type { PluginListing } from "./plugins.ts";

/** A scene that has been read and checked: a recipe for any number of worlds. */
export interface Scene {
  /** As the host knows it. Paths in the scene's data are relative to this. */
  readonly path: string;
  /** What followed a `#` when it was asked for, such as the level in `"game.scene.json#Cave"`. */
  readonly fragment?: string;
  /** The fragments that its plugins' keys offer. */
  readonly fragments: readonly string[];
  readonly name: string;
  readonly seed: number;
  readonly tickRate: number;
  /** How many people can play at once, if the scene says. */
  readonly players?: number;
  readonly catalogue: Catalogue;
  /** The scene as one JSON document, with its includes and its plugins' keys worked in. */
  readonly data: SceneData;
  /** A variant of this scene, such as one with more entities. It reads no file again. */
  with(changes: Partial<SceneData>): Promise<Scene>;
  /** @internal */
  readonly layout: WorldLayout;
  /** @internal */
  readonly prefabs: ReadonlyMap<string, Blueprint>;
  /** @internal */
  readonly population: Omit<Population, "entities"> & { readonly entities: readonly PlacedBatch[] };
  /** @internal Where each of the population's entities was written. */
  readonly entries: EntryList;
  /** @internal */
  readonly listing: PluginListing;
  /** @internal Where the scenes that this one loads are read and kept. */
  readonly library: SceneLibrary;
}
