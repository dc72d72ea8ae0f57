import type { Blueprint } from "../ecs/blueprint.ts";
import { quote, unknownName } from "../text/suggest.ts";
import { CHILD_KEYS } from "./format.ts";
import { DEEPEST_CHILDREN, MOST_DESCENDANTS, MOST_DESCRIBED } from "./limits.ts";
import type { MergePairs, WrittenPairs } from "./pairs.ts";
import type { CompiledPrefab } from "./prefabs.ts";
import { FileError, isObject, type Place } from "./problems.ts";
import { NO_COMPONENTS, overlay, type ValueChecker } from "./values.ts";

/** An entity's children, with all that is inherited merged in. Those who inherit it share it. */
export interface Tree {
  readonly children: ReadonlyMap<string, Child>;
  /** How many descendants. */
  readonly size: number;
  /** How many levels of them. */
  readonly height: number;
}

export interface Child {
  readonly components: Blueprint;
  readonly pairs: WrittenPairs;
  readonly enabled: boolean;
  readonly tree: Tree;
  /** Where it was last written. */
  readonly place: Place;
}

export const NO_CHILDREN: Tree = { children: new Map(), size: 0, height: 0 };
const BLANK = { components: NO_COMPONENTS, pairs: undefined, enabled: true, tree: NO_CHILDREN };
const TOO_DEEP = `children nest deeper than the limit of ${DEEPEST_CHILDREN} levels.`;

/** Checks what a scene writes under `"children"`, and merges it with what that inherits. */
export class Trees {
  readonly #ofPrefabs = new Map<string, Tree>();
  /** The prefabs that are being worked out, each for the sake of the one before it. */
  readonly #trail: string[] = [];
  #described = 0;

  constructor(
    private readonly prefabs: ReadonlyMap<string, CompiledPrefab>,
    private readonly checker: ValueChecker,
    private readonly mergePairs: MergePairs,
  ) {}

  /** `usedAt` is where the prefab is named, `level` levels of children down. */
  ofPrefab(name: string, usedAt: Place, level = 0): Tree {
    const known = this.#ofPrefabs.get(name);
    const prefab = this.prefabs.get(name);
    if (known || !prefab) return known ?? NO_CHILDREN;
    if (this.#trail.includes(name)) {
      const cycle = [...this.#trail.slice(this.#trail.indexOf(name)), name].map(quote).join(" → ");
      usedAt.report(`prefabs contain each other, so a spawn would never end: ${cycle}.`);
      return NO_CHILDREN;
    }
    const { base, children, place } = prefab;
    this.#trail.push(name);
    const inherited =
      base === undefined ? NO_CHILDREN : this.ofPrefab(base, place.at("extends"), level);
    const tree = this.merge(inherited, children, place.at("children"), level);
    this.#trail.pop();
    this.#ofPrefabs.set(name, tree);
    return tree;
  }

  merge(inherited: Tree, written: unknown, place: Place, level = 0): Tree {
    const entries = place.entries(written);
    if (entries.length === 0) return inherited;
    if (level >= DEEPEST_CHILDREN) return place.report(TOO_DEEP) ?? NO_CHILDREN;

    const children = new Map(inherited.children);
    for (const [name, value] of entries) {
      const at = place.at(name);
      if (["", ".", ".."].includes(name) || name.includes("/")) {
        at.reportKey(`a child cannot be named ${quote(name)}, which reads as a path.`);
      } else if (value === null) {
        if (!children.delete(name)) at.reportKey(unknownName("child", name, children.keys()));
      } else if (isObject(value)) {
        children.set(name, this.#child(children.get(name), value, at, level + 1));
      } else at.report(`expected an object, such as { "prefab": "name" }, not ${quote(value)}.`);
    }
    return this.#withinLimits(children, place) ?? NO_CHILDREN;
  }

  #child(inherited: Child | undefined, written: object, place: Place, level: number): Child {
    const keys = place.parseEach(CHILD_KEYS, written);
    const start =
      keys.prefab === undefined
        ? (inherited ?? BLANK)
        : this.#instance(keys.prefab, place.at("prefab"), level);
    const own = this.checker.components(keys.components, place.at("components"));
    return {
      components: overlay(start.components, own),
      pairs: this.mergePairs(start.pairs, keys.relations, place),
      enabled: keys.enabled ?? start.enabled,
      tree: this.merge(start.tree, keys.children, place.at("children"), level),
      place,
    };
  }

  #instance(name: string, place: Place, level: number): Omit<Child, "place"> {
    const prefab = this.prefabs.get(name);
    if (!prefab) return place.report(unknownName("prefab", name, this.prefabs.keys())) ?? BLANK;
    const { components, pairs } = prefab;
    return { ...BLANK, components, pairs, tree: this.ofPrefab(name, place, level) };
  }

  #withinLimits(children: Tree["children"], place: Place): Tree | undefined {
    let [size, height] = [0, 0];
    for (const { tree } of children.values()) {
      size += 1 + tree.size;
      height = Math.max(height, 1 + tree.height);
    }
    if (height > DEEPEST_CHILDREN) return place.report(TOO_DEEP);
    if (size > MOST_DESCENDANTS) {
      return place.report(`this makes ${size} descendants, past the limit of ${MOST_DESCENDANTS}.`);
    }
    this.#described += size;
    if (this.#described <= MOST_DESCRIBED) return { children, size, height };
    place.report(
      `the scene's "children" describe more than the limit of ${MOST_DESCRIBED} entities. Let entries that are alike share a prefab.`,
    );
    throw new FileError(place.problems.list);
  }
}
