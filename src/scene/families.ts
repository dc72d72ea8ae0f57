import type { Blueprint } from "../ecs/blueprint.ts";
import { Family, type Member, type Relatives } from "../ecs/family.ts";
import { elementOf } from "../ecs/fields.ts";
import type { Catalogue } from "../runtime/definitions/catalogue.ts";
import type { World } from "../runtime/world.ts";
import { quote, unknownName } from "../text/suggest.ts";
import { addPairs, type WrittenPairs } from "./pairs.ts";
import { parentLink } from "./parent-link.ts";
import type { Place } from "./problems.ts";
import type { Tree } from "./trees.ts";
import { DISABLED, isRelativePath, overlay } from "./values.ts";

/** What a prefab, an entry or a child gives its own entity. */
export interface Holder {
  readonly components: Blueprint;
  readonly pairs: WrittenPairs;
}

export type PlacedFamily = Family<Member & Holder & { readonly place: Place }>;

/** A member of a family, as a path sees it. */
interface Node {
  readonly member: number;
  readonly parent: Node | undefined;
  readonly children: Map<string, Node>;
}

interface Flattened extends Pick<PlacedFamily, "descendants"> {
  readonly root: Node;
}

/** Turns trees into the flat lists that a world spawns from, and follows the paths in them. */
export class Families {
  readonly #flattened = new Map<Tree, Flattened>();
  readonly #link: Blueprint;
  readonly #onSpawned: Family["onSpawned"];

  constructor(
    catalogue: Catalogue,
    private readonly entityNames: ReadonlySet<string>,
  ) {
    this.#link = parentLink(catalogue);
    const hooks = catalogue.plugins.flatMap((plugin) => plugin.onChildrenSpawned ?? []);
    this.#onSpawned = (world, ids) => {
      for (const hook of hooks) hook(world as World, ids);
    };
  }

  /** Of the prefab or entry at `place`. Undefined if it has no children. */
  of(holder: Holder, tree: Tree, place: Place, pool?: number): PlacedFamily | undefined {
    const { root, descendants } = this.#flattened.get(tree) ?? this.#flatten(tree, place);
    const relatives = this.#relativesOf(root, holder, place);
    if (tree.size === 0) return undefined;
    return new Family(relatives, descendants, pool, (world, ids) => {
      if (holder.pairs) addPairs(holder.pairs, world, { ids, member: 0, relatives });
      for (let member = 1; member < ids.length; member++) {
        const { pairs, relatives } = descendants[member - 1];
        if (pairs) addPairs(pairs, world, { ids, member, relatives });
      }
      this.#onSpawned(world, ids);
    });
  }

  #flatten(whole: Tree, rootPlace: Place): Flattened {
    if (whole.size > 0 && this.#link.size === 0) {
      rootPlace
        .at("children")
        .reportKey(
          "children need a plugin that ties them to their parent: one with a parentEntity field.",
        );
    }
    const found: { node: Node; holder: Holder; place: Place }[] = [];
    const visit = (parent: Node, { children }: Tree) => {
      for (const [name, { components, pairs, enabled, tree, place }] of children) {
        const node: Node = { member: found.length + 1, parent, children: new Map() };
        parent.children.set(name, node);
        const linked = overlay(components, this.#link);
        const holder = { components: enabled ? linked : overlay(linked, DISABLED), pairs };
        found.push({ node, holder, place });
        visit(node, tree);
      }
    };
    const root: Node = { member: 0, parent: undefined, children: new Map() };
    visit(root, whole);
    const descendants = found.map(({ node, holder, place }) => ({
      ...holder,
      relatives: this.#relativesOf(node, holder, place),
      place,
    }));
    this.#flattened.set(whole, { root, descendants });
    return { root, descendants };
  }

  #relativesOf(node: Node, { components, pairs }: Holder, place: Place): Relatives {
    const relatives = new Map<string, number>();
    const note = (path: unknown, at: Place) => {
      if (!isRelativePath(path)) return;
      const end = follow(node, path);
      if (typeof end === "object") relatives.set(path, end.member);
      // An entity of the scene may have a name that looks like a path.
      else if (end !== undefined && !this.entityNames.has(path)) {
        at.report(`${quote(path)} leads nowhere: ${end}`);
      }
    };
    for (const [{ name, fields }, values] of components) {
      for (const key in values) {
        if (elementOf(fields[key]).shape.kind !== "entity") continue;
        for (const path of [values[key]].flat()) note(path, place.at("components", name, key));
      }
    }
    for (const { byName } of pairs?.values() ?? []) {
      for (const [path, target] of byName) note(path, target.place);
    }
    return relatives;
  }
}

/**
 * The end of a path, or what is wrong with it. Above the root there is no entity and no fault,
 * since a prefab that is made to be a child may also be spawned alone.
 */
function follow(from: Node, path: string): Node | string | undefined {
  let node = from;
  for (const step of path.split("/")) {
    if (step === ".") continue;
    const next = step === ".." ? node.parent : node.children.get(step);
    if (!next) return step === ".." ? undefined : unknownName("child", step, node.children.keys());
    node = next;
  }
  return node;
}
