import { withRoom } from "./buffers.ts";

/** The sides of a box, in the order that `Bounds` writes them. */
export const LEFT = 0;
export const BOTTOM = 1;
export const RIGHT = 2;
export const TOP = 3;
export const SIDES = 4;

/** The children of a node, which lie side by side. */
export const BRANCHES = 8;

/** The nodes of a `BoxTree`, with an array for each thing that is known of them. */
export class Nodes {
  boxes = new Float32Array(0);
  /** A leaf's id, or else the node's first child. */
  links = new Int32Array(0);
  /** How far outside its box a collider is still looked for, by distance or along a ray. */
  margins = new Float32Array(0);
  /** Of all its leaves together. */
  layers = new Int32Array(0);
  tags = new Int32Array(0);

  reserve(count: number): void {
    if (count <= this.links.length) return;
    this.links = withRoom(this.links, count);
    const { length } = this.links;
    this.boxes = withRoom(this.boxes, length * SIDES);
    this.margins = withRoom(this.margins, length);
    this.layers = withRoom(this.layers, length);
    this.tags = withRoom(this.tags, length);
  }

  copy(node: number, source: Nodes, from: number): void {
    const { boxes } = this;
    boxes[node * SIDES + LEFT] = source.boxes[from * SIDES + LEFT];
    boxes[node * SIDES + BOTTOM] = source.boxes[from * SIDES + BOTTOM];
    boxes[node * SIDES + RIGHT] = source.boxes[from * SIDES + RIGHT];
    boxes[node * SIDES + TOP] = source.boxes[from * SIDES + TOP];
    this.links[node] = source.links[from];
    this.margins[node] = source.margins[from];
    this.layers[node] = source.layers[from];
    this.tags[node] = source.tags[from];
  }

  /** Makes a node that is nowhere and on no layer, and so is never found. */
  blank(node: number): void {
    for (let side = 0; side < SIDES; side++) this.boxes[node * SIDES + side] = Number.NaN;
    this.margins[node] = this.layers[node] = this.tags[node] = 0;
  }

  /** Makes `node` the parent of the group that starts at `first`. */
  cover(node: number, first: number): void {
    const { boxes, margins, layers, tags } = this;
    this.copy(node, this, first);
    this.links[node] = first;
    const to = node * SIDES;
    for (let child = first + 1; child < first + BRANCHES; child++) {
      const at = child * SIDES;
      if (boxes[at + LEFT] < boxes[to + LEFT]) boxes[to + LEFT] = boxes[at + LEFT];
      if (boxes[at + BOTTOM] < boxes[to + BOTTOM]) boxes[to + BOTTOM] = boxes[at + BOTTOM];
      if (boxes[at + RIGHT] > boxes[to + RIGHT]) boxes[to + RIGHT] = boxes[at + RIGHT];
      if (boxes[at + TOP] > boxes[to + TOP]) boxes[to + TOP] = boxes[at + TOP];
      if (margins[child] > margins[node]) margins[node] = margins[child];
      layers[node] |= layers[child];
      tags[node] |= tags[child];
    }
  }
}
