import type { Component, QueryTerm, ValueChanges, World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";
import { Bounds } from "./bounds.ts";
import { ANY, BoxTree } from "./box-tree.ts";
import { IdBuffer } from "./buffers.ts";
import { LARGEST_COORDINATE } from "./grid.ts";
import {
  COLLIDER_GEOMETRY,
  copiedShapes,
  POSITION_GEOMETRY,
  ROUNDING,
  type Shapes,
} from "./shapes.ts";
import { Nodes } from "./tree-nodes.ts";

/** The first tree holds this many, and each of the others this many times the one before. */
const GROWTH = 16;
/** Enough for the largest world. */
export const TREES = 6;
/** In place of a tree's number, which counts from 1. */
const NOWHERE = 0;
const WAITING = 255;

/** The tag of a part, whose entity may have any component. The other 30 stand for components. */
const PART = 2;
const MOST_TAGGED = 30;

/** The leaves of the tree that is being built, in any world. */
const staged = /* @__PURE__ */ new Nodes();

/**
 * What queries search: the static colliders, or the others, in a few trees of rising size.
 *
 * A collider that appears or changes leaves its tree and joins the smallest. A tree that is full is
 * merged into the next. So a change costs a few steps on average, even with a query after each.
 */
export class QueryIndex {
  readonly trees = Array.from({ length: TREES }, () => new BoxTree());
  /** While this is false, a query need not read `partOf`. */
  hasHadParts = false;
  readonly #changes: ValueChanges;
  /** As of the last `update`, so that no leaf depends on when its tree happened to be built. */
  readonly #shapes: Shapes;
  readonly #layers: ArrayLike<number>;
  readonly #partOf: ArrayLike<number>;
  /** By id. */
  readonly #treeOf: Uint8Array;
  readonly #leafOf: Int32Array;
  readonly #tagsOf: Int32Array;
  readonly #tagged = new Map<Component, () => number>();
  readonly #waiting = new IdBuffer();
  #hasChanged = false;
  readonly #box = new Bounds();

  constructor(
    private readonly world: World,
    private readonly term: QueryTerm,
  ) {
    const changes = world.trackValues(
      [
        [Position, ...POSITION_GEOMETRY],
        [Collider, ...COLLIDER_GEOMETRY, "layers", "partOf"],
      ],
      term,
    );
    this.#changes = changes;
    this.#shapes = copiedShapes(changes);
    this.#layers = changes.copyOf(Collider, "layers");
    this.#partOf = changes.copyOf(Collider, "partOf");
    this.#treeOf = new Uint8Array(world.idLimit);
    this.#leafOf = new Int32Array(world.idLimit);
    this.#tagsOf = new Int32Array(world.idLimit);
  }

  /** Call before a search. Gives tags of which any collider whose entity has `wanted` has one. */
  update(wanted: Component | undefined): number {
    this.#changes.catchUp(this.#takeOut);
    if (this.#hasChanged) this.#rebuild();
    if (!wanted) return ANY;
    return (this.#tagged.get(wanted) ?? this.#follow(wanted))();
  }

  /** Tags let a search for a rare component pass over whole branches. */
  #follow(component: Component): () => number {
    const { world } = this;
    const isKnown = world.scene.catalogue.components.get(component.name) === component;
    if (!isKnown || this.#tagged.size === MOST_TAGGED) return anyTag;
    const tag = PART << (this.#tagged.size + 1);
    const holders = world.trackValues([[component]], Collider, this.term);
    const note = (id: number, holds: boolean) => {
      this.#tagsOf[id] = holds ? this.#tagsOf[id] | tag : this.#tagsOf[id] & ~tag;
      const tree = this.#treeOf[id];
      if (holds && tree !== NOWHERE) this.trees[tree - 1].addTags(this.#leafOf[id], tag);
    };
    const update = () => {
      holders.catchUp(note);
      return tag | PART;
    };
    this.#tagged.set(component, update);
    return update;
  }

  readonly #takeOut = (id: number, isMember: boolean): void => {
    const tree = this.#treeOf[id];
    if (tree === WAITING) return;
    if (tree !== NOWHERE) this.trees[tree - 1].remove(this.#leafOf[id]);
    this.#treeOf[id] = isMember ? WAITING : NOWHERE;
    if (isMember) this.#waiting.push(id);
    this.#hasChanged = true;
  };

  /** Merges what is waiting, and the trees up to the first with room, into that one. */
  #rebuild(): void {
    const { trees } = this;
    const waiting = this.#waiting;
    this.#hasChanged = false;
    let last = TREES - 1;
    // A tree that has lost most of its leaves is merged too, or searches would wade through them.
    while (last > 0 && trees[last].count * 2 >= trees[last].leaves) last--;
    let total = waiting.length;
    for (let index = 0, room = GROWTH; index <= last; index++, room *= GROWTH) {
      total += trees[index].count;
      if (index === last && total > room) last++;
    }
    staged.reserve(total);
    let count = 0;
    for (let index = 0; index < waiting.length; index++) {
      if (this.#stage(waiting.ids[index], count)) count++;
    }
    waiting.length = 0;
    for (let index = 0; index <= last; index++) {
      const { nodes, leaves, count: left } = trees[index];
      for (let leaf = 0; left > 0 && leaf < leaves; leaf++) {
        if (nodes.layers[leaf] !== 0) staged.copy(count++, nodes, leaf);
      }
      trees[index].build(staged, 0);
    }
    trees[last].build(staged, count);
    const { links } = trees[last].nodes;
    for (let leaf = 0; leaf < count; leaf++) {
      const id = links[leaf];
      this.#treeOf[id] = last + 1;
      this.#leafOf[id] = leaf;
    }
  }

  /** A collider that is nowhere (NaN), out of all range or on no layer is left out. */
  #stage(id: number, leaf: number): boolean {
    const box = this.#box;
    box.setRounded(this.#shapes.bound(id, box));
    const { magnitude } = box;
    this.#treeOf[id] = NOWHERE;
    if (!(magnitude < LARGEST_COORDINATE) || this.#layers[id] === 0) return false;
    box.writeTo(staged.boxes, leaf);
    // Half its size: for one that a system has since moved a little through its columns.
    const size = Math.max(box.right - box.left, box.top - box.bottom);
    staged.margins[leaf] = size / 2 + magnitude * ROUNDING;
    staged.layers[leaf] = this.#layers[id];
    staged.tags[leaf] = this.#tagsOf[id] | ANY | (this.#partOf[id] === 0 ? 0 : PART);
    this.hasHadParts ||= this.#partOf[id] !== 0;
    staged.links[leaf] = id;
    return true;
  }
}

function anyTag(): number {
  return ANY;
}
