import type { Blueprint } from "../ecs/blueprint.ts";
import { Family, type Member, type Relatives } from "../ecs/family.ts";
import { elementOf } from "../ecs/fields.ts";
import type { Catalogue } from "../runtime/definitions/catalogue.ts";
import type { World } from "../runtime/world.ts";
import { quote, unknownName } from "../text/suggest.ts";
import { parentLink } from "./parent-link.ts";
import type { Place } from "./problems.ts";
import type { Tree } from "./trees.ts";
import { DISABLED, isRelativePath, overlay } from "./values.ts";

export type PlacedFamily = Family<Member & { readonly place: Place }>;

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
  of(components: Blueprint, tree: Tree, place: Place, pool?: number): PlacedFamily | undefined {
    const { root, descendants } = this.#flattened.get(tree) ?? this.#flatten(tree, place);
    const relatives = this.#relativesOf(root, components, place);
    return tree.size > 0 ? new Family(relatives, descendants, pool, this.#onSpawned) : undefined;
  }

  #flatten(whole: Tree, rootPlace: Place): Flattened {
    if (whole.size > 0 && this.#link.size === 0) {
      rootPlace
        .at("children")
        .reportKey(
          "children need a plugin that ties them to their parent: one with a parentEntity field.",
        );
    }
    const found: { node: Node; components: Blueprint; place: Place }[] = [];
    const visit = (parent: Node, { children }: Tree) => {
      for (const [name, { components, enabled, tree, place }] of children) {
        const node: Node = { member: found.length + 1, parent, children: new Map() };
        parent.children.set(name, node);
        const linked = overlay(components, this.#link);
        found.push({ node, components: enabled ? linked : overlay(linked, DISABLED), place });
        visit(node, tree);
      }
    };
    const root: Node = { member: 0, parent: undefined, children: new Map() };
    visit(root, whole);
    const descendants = found.map(({ node, components, place }) => ({
      components,
      relatives: this.#relativesOf(node, components, place),
      place,
    }));
    this.#flattened.set(whole, { root, descendants });
    return { root, descendants };
  }

  #relativesOf(node: Node, components: Blueprint, place: Place): Relatives {
    const relatives = new Map<string, number>();
    for (const [{ name, fields }, values] of components) {
      for (const key in values) {
        if (elementOf(fields[key]).shape.kind !== "entity") continue;
        for (const path of [values[key]].flat().filter(isRelativePath)) {
          const end = follow(node, path);
          if (typeof end === "object") relatives.set(path, end.member);
          // An entity of the scene may have a name that looks like a path.
          else if (end !== undefined && !this.entityNames.has(path)) {
            place.at("components", name, key).report(`${quote(path)} leads nowhere: ${end}`);
          }
        }
      }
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
