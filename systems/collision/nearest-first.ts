import type { Candidates } from "./candidates.ts";
import { MinHeap } from "./min-heap.ts";
import { TREES } from "./query-index.ts";
import { ROUNDING } from "./shapes.ts";
import {
  BOTTOM,
  BRANCHES,
  LAYERS,
  LEFT,
  LINK,
  MARGIN,
  NODE,
  RIGHT,
  TAGS,
  TOP,
} from "./tree-nodes.ts";

/** Of a shape's size: the error in a hit of a ray that came from a million times as far. */
const FAR_ROUNDING = 1e-9;
/** Of a distance or a coordinate: more than 64-bit arithmetic can be out by. */
const SLACK = 1e-12;
/** Above the number of trees that a query searches. */
const TREE_LIMIT = 2 * TREES;

/**
 * Goes through the candidates in order of distance, from their point or along a ray, and opens no
 * branch that is farther than the last one given. Its heap holds ids and, below 0, nodes.
 */
export class NearestFirst {
  /** How far to look. */
  limit = 0;
  /** The ray's direction, of length 1, and its start before any nudge. */
  wayX = 0;
  wayY = 0;
  fromX = 0;
  fromY = 0;
  #isRay = false;
  #wantsOne = false;
  readonly #heap = new MinHeap();

  constructor(private readonly candidates: Candidates) {}

  /** Call once the candidates have begun. If it `wantsOne`, only the first `next` is right. */
  begin(isRay: boolean, wantsOne: boolean): void {
    const { found, trees, treeCount } = this.candidates;
    this.#isRay = isRay;
    this.#wantsOne = wantsOne;
    this.#heap.length = 0;
    for (let index = 0; index < found.length; index++) {
      this.#heap.key = 0;
      this.#measure(found.ids[index]);
    }
    for (let tree = 0; tree < treeCount; tree++) this.#open(tree, trees[tree].top);
  }

  /** The next entity or, along a ray, the next collider. Of equals, the lowest id. 0 at the end. */
  next(): number {
    const heap = this.#heap;
    while (heap.length > 0) {
      const item = heap.pop();
      if (item > 0) return item;
      const tree = ~item % TREE_LIMIT;
      const node = (~item / TREE_LIMIT) | 0;
      const { nodes, leaves } = this.candidates.trees[tree];
      const link = nodes.words[node * NODE + LINK];
      if (node < leaves) this.#measure(link);
      else this.#open(tree, link);
    }
    return 0;
  }

  /** Puts a group of nodes on the heap, each at a distance that nothing in it is nearer than. */
  #open(tree: number, first: number): void {
    const { x, y, mask, trees } = this.candidates;
    const tags = this.candidates.tags[tree];
    const { floats, words } = trees[tree].nodes;
    const { limit, wayX, wayY } = this;
    const heap = this.#heap;
    const slack = (Math.abs(x) + Math.abs(y)) * SLACK;
    for (let node = first; node < first + BRANCHES; node++) {
      const at = node * NODE;
      if ((words[at + LAYERS] & mask) === 0 || (words[at + TAGS] & tags) === 0) continue;
      const margin = floats[at + MARGIN] + slack;
      const left = floats[at + LEFT] - margin - x;
      const right = floats[at + RIGHT] + margin - x;
      const bottom = floats[at + BOTTOM] - margin - y;
      const top = floats[at + TOP] + margin - y;
      let distance = 0;
      if (this.#isRay) {
        // A ray along an axis divides by 0. Neither infinity harms, and a NaN sets no bound.
        const enterX = (wayX < 0 ? right : left) / wayX;
        const enterY = (wayY < 0 ? top : bottom) / wayY;
        if (enterX > distance) distance = enterX;
        if (enterY > distance) distance = enterY;
        const leaveX = (wayX < 0 ? left : right) / wayX;
        const leaveY = (wayY < 0 ? bottom : top) / wayY;
        if (+(leaveX < distance) | +(leaveY < distance)) continue;
      } else {
        const outX = positivePart(left) + positivePart(-right);
        const outY = positivePart(bottom) + positivePart(-top);
        distance = Math.sqrt(outX * outX + outY * outY);
      }
      if (!(distance <= limit)) continue;
      heap.key = distance;
      heap.push(~(node * TREE_LIMIT + tree));
    }
  }

  /** It never comes before its leaf, whose key the heap holds, or the trees' shape could show. */
  #measure(id: number): void {
    const entity = this.candidates.pair(id);
    if (entity === 0) return;
    const heap = this.#heap;
    const { pairing } = this.candidates;
    const measured = this.#isRay ? pairing.entry(this.wayX, this.wayY) : pairing.gap();
    const distance = Math.max(measured, heap.key);
    if (!(distance <= this.limit) || Number.isNaN(pairing.radius)) return;
    if (this.#isRay && measured === 0 && this.#leavesSurface()) return;
    if (this.#wantsOne) this.limit = distance;
    heap.key = distance;
    heap.push(this.#isRay ? id : entity);
  }

  /** A point that was worked out to be on a surface, or kept in a Position, may be just under it. */
  #leavesSurface(): boolean {
    const { pairing } = this.candidates;
    const size = pairing.halfWidth + pairing.halfHeight + pairing.radius;
    const rounding =
      (Math.abs(this.fromX) + Math.abs(this.fromY)) * ROUNDING + (size + 1) * FAR_ROUNDING;
    const isOnSurface = pairing.gap() >= -rounding;
    return isOnSurface && pairing.normalX * this.wayX + pairing.normalY * this.wayY > 0;
  }
}

/** `Math.max(0, value)`, with no branch to mispredict. */
function positivePart(value: number): number {
  return (value + Math.abs(value)) / 2;
}
