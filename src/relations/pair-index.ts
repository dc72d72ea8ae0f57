import {
  addComponent,
  addEntity,
  createRelation,
  createWorld,
  getRelationTargets,
  query,
  Wildcard,
} from "bitecs";
import { ascending } from "../ecs/referrers.ts";
import { keyOf, sourceIn, targetIn } from "./pair-key.ts";

/** One for all indexes, since bitecs never lets go of a relation. It holds no data of any world. */
const Link = /* @__PURE__ */ createRelation();

/** Waste that is not worth a rebuild, however few the pairs. */
const TOLERATED_WASTE = 1024;
/** Passing over a removed pair in an answer, where adding a pair to bitecs costs 1. */
const COST_OF_SKIPPING = 1 / 32;

/** An entity in one role, source or target. Each role is an entity of its own in bitecs. */
interface End {
  readonly id: number;
  readonly node: number;
  /** Its pairs, not counting removed ones. */
  pairs: number;
}

/**
 * Finds one relation's pairs by either end, in a bitecs world of its own.
 *
 * Nothing is ever removed from that world. bitecs takes time for all of an entity's pairs to remove
 * one, then leaves the target out of wildcard queries though it has other sources, and keeps a
 * component for every target there has been. So answers skip removed pairs, and the world is
 * replaced once they have cost as much as building a new one does.
 */
export class PairIndex {
  #graph = createWorld();
  readonly #sources = new Map<number, End>();
  readonly #targets = new Map<number, End>();
  #byNode: End[] = [];
  #waste = 0;

  /** `pairs` is by key. Its owner calls `added` or `removed` after each change to its keys. */
  constructor(private readonly pairs: ReadonlyMap<number, unknown>) {}

  added(key: number): void {
    const isNew = this.#link(key);
    if (!isNew) this.#waste--;
    this.#rebuildIfWasteful();
  }

  removed(key: number): void {
    (this.#sources.get(sourceIn(key)) as End).pairs--;
    (this.#targets.get(targetIn(key)) as End).pairs--;
    this.#waste++;
    if (this.pairs.size === 0) this.#rebuildIfWasteful();
  }

  targetsOf(source: number): number[] {
    const end = this.#sources.get(source);
    if (!end?.pairs) return [];
    const nodes = getRelationTargets(this.#graph, end.node, Link);
    return this.#answer(nodes, ({ id }) => this.pairs.has(keyOf(source, id)));
  }

  sourcesOf(target: number): number[] {
    const end = this.#targets.get(target);
    if (!end?.pairs) return [];
    // bitecs gives a target a wildcard pair with each source. A query would scan every entity first.
    const nodes = getRelationTargets(this.#graph, end.node, Wildcard);
    return this.#answer(nodes, ({ id }) => this.pairs.has(keyOf(id, target)));
  }

  sources(): number[] {
    return this.#answer(query(this.#graph, [Link(Wildcard)]), hasPairs);
  }

  targets(): number[] {
    return this.#answer(query(this.#graph, [Wildcard(Link)]), hasPairs);
  }

  /** Sorted, since bitecs's order depends on history. */
  #answer(nodes: ArrayLike<number>, isCurrent: (end: End) => boolean): number[] {
    const ids: number[] = [];
    for (let at = 0; at < nodes.length; at++) {
      const end = this.#byNode[nodes[at]];
      if (isCurrent(end)) ids.push(end.id);
    }
    this.#waste += (nodes.length - ids.length) * COST_OF_SKIPPING;
    this.#rebuildIfWasteful();
    return ids.sort(ascending);
  }

  /** False if bitecs still had the pair, from before it was removed. */
  #link(key: number): boolean {
    const source = this.#endOf(this.#sources, sourceIn(key));
    const target = this.#endOf(this.#targets, targetIn(key));
    source.pairs++;
    target.pairs++;
    return addComponent(this.#graph, source.node, Link(target.node));
  }

  #endOf(ends: Map<number, End>, id: number): End {
    let end = ends.get(id);
    if (!end) {
      end = { id, node: addEntity(this.#graph), pairs: 0 };
      ends.set(id, end);
      this.#byNode[end.node] = end;
    }
    return end;
  }

  #rebuildIfWasteful(): void {
    if (this.#waste <= this.pairs.size + TOLERATED_WASTE) return;
    this.#graph = createWorld();
    this.#sources.clear();
    this.#targets.clear();
    this.#byNode = [];
    this.#waste = 0;
    for (const key of this.pairs.keys()) this.#link(key);
  }
}

function hasPairs({ pairs }: End): boolean {
  return pairs > 0;
}
