import type { Candidates } from "./candidates.ts";
import { MinHeap } from "./min-heap.ts";
import { TREES } from "./query-index.ts";
import { ROUNDING } from "./shapes.ts";
import { BOTTOM, BRANCHES, LEFT, RIGHT, SIDES, TOP } from "./tree-nodes.ts";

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
  /** A ray's start before any nudge. Its direction is the move of the candidates' pairing. */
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
    this.candidates.halfWidth = this.candidates.halfHeight = this.candidates.radius = 0;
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
      const link = nodes.links[node];
      if (node < leaves) this.#measure(link);
      else this.#open(tree, link);
    }
    return 0;
  }

  /** Puts a group of nodes on the heap, each at a distance that nothing in it is nearer than. */
  #open(tree: number, first: number): void {
    const { x, y, mask, trees } = this.candidates;
    const wanted = this.candidates.tags[tree];
    const { boxes, margins, layers, tags } = trees[tree].nodes;
    const { moveX: wayX, moveY: wayY } = this.candidates.pairing;
    const { limit } = this;
    const heap = this.#heap;
    const slack = (Math.abs(x) + Math.abs(y)) * SLACK;
    for (let node = first; node < first + BRANCHES; node++) {
      const at = node * SIDES;
      if ((layers[node] & mask) === 0 || (tags[node] & wanted) === 0) continue;
      const margin = margins[node] + slack;
      const left = boxes[at + LEFT] - margin - x;
      const right = boxes[at + RIGHT] + margin - x;
      const bottom = boxes[at + BOTTOM] - margin - y;
      const top = boxes[at + TOP] + margin - y;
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
    const entity = this.candidates.entityOf(id);
    if (entity === 0) return;
    const heap = this.#heap;
    const { candidates } = this;
    const { pairing } = candidates;
    if (this.#isRay) candidates.pair(id).sweep();
    else candidates.measure(id);
    const measured = this.#isRay ? pairing.time : candidates.distance;
    const distance = Math.max(measured, heap.key);
    if (!(distance <= this.limit)) return;
    if (this.#isRay && Number.isNaN(pairing.radius)) return;
    if (this.#isRay && measured === 0 && this.#leavesSurface(id)) return;
    if (this.#wantsOne) this.limit = distance;
    heap.key = distance;
    heap.push(this.#isRay ? id : entity);
  }

  /** A point that was worked out to be on a surface, or kept in a Position, may be just under it. */
  #leavesSurface(id: number): boolean {
    const { pairing } = this.candidates;
    const size = pairing.halfWidth + pairing.halfHeight + pairing.radius;
    const rounding =
      (Math.abs(this.fromX) + Math.abs(this.fromY)) * ROUNDING + (size + 1) * FAR_ROUNDING;
    pairing.findNormal();
    const isOutward = pairing.normalX * pairing.moveX + pairing.normalY * pairing.moveY > 0;
    this.candidates.measure(id);
    return isOutward && this.candidates.distance >= -rounding;
  }
}

/** `Math.max(0, value)`, with no branch to mispredict. */
function positivePart(value: number): number {
  return (value + Math.abs(value)) / 2;
}
