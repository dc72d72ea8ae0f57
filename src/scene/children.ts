import type { Catalogue } from "../runtime/definitions/catalogue.ts";
import { Families, type Holder, type PlacedFamily } from "./families.ts";
import type { MergePairs } from "./pairs.ts";
import type { CompiledPrefab } from "./prefabs.ts";
import type { Place } from "./problems.ts";
import { NO_CHILDREN, type Tree, Trees } from "./trees.ts";
import type { ValueChecker } from "./values.ts";

/** The door to all that reads `"children"`. It is loaded only for a scene that needs it. */
export class Children {
  readonly #trees: Trees;
  readonly #families: Families;

  constructor(
    catalogue: Catalogue,
    prefabs: ReadonlyMap<string, CompiledPrefab>,
    checker: ValueChecker,
    mergePairs: MergePairs,
  ) {
    this.#trees = new Trees(prefabs, checker, mergePairs);
    this.#families = new Families(catalogue, checker.entityNames);
  }

  /** A prefab's children, changed by those that an entry at `place` writes. */
  treeOf(prefab: string | undefined, place: Place, written?: unknown): Tree {
    const inherited = prefab === undefined ? NO_CHILDREN : this.#trees.ofPrefab(prefab, place);
    return this.#trees.merge(inherited, written, place.at("children"));
  }

  familyOf(root: Holder, tree: Tree, place: Place, pool?: number): PlacedFamily | undefined {
    return this.#families.of(root, tree, place, pool);
  }
}
