import type { Bounds } from "./bounds.ts";
import { type IdBuffer, withRoom } from "./buffers.ts";
import { spatialOrder } from "./spatial-order.ts";
import { BOTTOM, BRANCHES, LEFT, Nodes, RIGHT, SIDES, TOP } from "./tree-nodes.ts";

/** Every leaf has this tag. */
export const ANY = 1;
const ALL = -1;

/** The first nodes of the groups that a search has yet to read. Searches never overlap in time. */
let queue = new Int32Array(0);

/**
 * A packed R-tree. It divides by number and not by distance, so its speed depends neither on the
 * sizes of its boxes nor on how they are spread. A box can be taken out, but none can be added.
 */
export class BoxTree {
  /** The leaves, then each level above them in whole groups of `BRANCHES`. The top group is last. */
  readonly nodes = new Nodes();
  /** The leaves that it was built with, and those that are left. */
  leaves = 0;
  count = 0;
  /** The first node of the top group. */
  top = 0;
  /** By group: the node that covers it. */
  #parents = new Int32Array(0);

  build(leaves: Nodes, count: number): void {
    this.leaves = this.count = count;
    if (count === 0) return;
    const { nodes } = this;
    // Each level is an eighth of the one below, and is filled up to a whole group.
    const most = Math.ceil(count * 1.15) + BRANCHES * (32 - Math.clz32(count));
    nodes.reserve(most);
    this.#parents = withRoom(this.#parents, Math.ceil(most / BRANCHES));
    const order = spatialOrder(leaves, count);
    for (let leaf = 0; leaf < count; leaf++) nodes.copy(leaf, leaves, order[leaf]);
    let first = 0;
    let end = count;
    for (;;) {
      while (end % BRANCHES !== 0) nodes.blank(end++);
      if (end - first === BRANCHES) break;
      for (const levelEnd = end; first < levelEnd; first += BRANCHES) {
        this.#parents[first / BRANCHES] = end;
        nodes.cover(end++, first);
      }
    }
    this.top = first;
  }

  remove(leaf: number): void {
    this.nodes.blank(leaf);
    this.count--;
  }

  addTags(leaf: number, tags: number): void {
    for (let node = leaf; ; node = this.#parents[Math.floor(node / BRANCHES)]) {
      this.nodes.tags[node] |= tags;
      if (node >= this.top) return;
    }
  }

  /** Adds the id of each leaf that overlaps `area`, on a layer in `mask` and with one of `tags`. */
  search(area: Bounds, mask: number, tags: number, found: IdBuffer): void {
    const { boxes, links, layers, tags: tagsOf } = this.nodes;
    const { left, bottom, right, top } = area;
    const { leaves } = this;
    const isFiltered = mask !== ALL || tags !== ANY;
    queue = withRoom(queue, links.length + 1);
    const reached = queue;
    reached[0] = this.top;
    let next = 0;
    let length = 1;
    // Level by level, so that the processor can fetch many nodes at once.
    for (let isLast = false; !isLast && next < length; ) {
      const levelEnd = length;
      isLast = reached[next] < leaves;
      for (; next < levelEnd; next++) {
        for (let node = reached[next], end = node + BRANCHES; node < end; node++) {
          // No branch, since none could be predicted: a miss is written, and then written over.
          const at = node * SIDES;
          const acrossX = +(boxes[at + LEFT] <= right) & +(boxes[at + RIGHT] >= left);
          const acrossY = +(boxes[at + BOTTOM] <= top) & +(boxes[at + TOP] >= bottom);
          reached[length] = node;
          length += acrossX & acrossY;
        }
      }
      let kept = levelEnd;
      for (let index = levelEnd; index < length; index++) {
        const node = reached[index];
        if (isFiltered && ((layers[node] & mask) === 0 || (tagsOf[node] & tags) === 0)) continue;
        reached[kept++] = links[node];
      }
      length = kept;
    }
    for (; next < length; next++) found.push(reached[next]);
  }
}
