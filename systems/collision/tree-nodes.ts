import { withRoom } from "./buffers.ts";

/** A node of a `BoxTree` is these eight numbers. The first five are floats. */
export const LEFT = 0;
export const BOTTOM = 1;
export const RIGHT = 2;
export const TOP = 3;
/** How far outside its box a collider is still looked for, by distance or along a ray. */
export const MARGIN = 4;
/** Of all its leaves together, as are the tags. */
export const LAYERS = 5;
export const TAGS = 6;
/** A leaf's id, or else the node's first child. */
export const LINK = 7;
export const NODE = 8;

/** The children of a node, which lie side by side. */
export const BRANCHES = 8;

/** A row of nodes, as two views of one buffer. */
export class Nodes {
  words = new Int32Array(0);
  floats = new Float32Array(0);

  reserve(count: number): void {
    if (count * NODE <= this.words.length) return;
    this.words = withRoom(this.words, count * NODE);
    this.floats = new Float32Array(this.words.buffer);
  }

  copy(node: number, source: Nodes, from: number): void {
    const { words } = this;
    const read = source.words;
    for (let word = 0; word < NODE; word++) words[node * NODE + word] = read[from * NODE + word];
  }

  /** Makes a node that holds nothing. */
  blank(node: number): void {
    const { floats, words } = this;
    const at = node * NODE;
    floats[at + LEFT] = floats[at + BOTTOM] = Infinity;
    floats[at + RIGHT] = floats[at + TOP] = -Infinity;
    words[at + MARGIN] = words[at + LAYERS] = words[at + TAGS] = 0;
  }

  /** Makes `node` the parent of the group that starts at `first`. */
  cover(node: number, first: number): void {
    const { floats, words } = this;
    let left = Infinity;
    let bottom = Infinity;
    let right = -Infinity;
    let top = -Infinity;
    let margin = 0;
    let layers = 0;
    let tags = 0;
    for (let at = first * NODE; at < (first + BRANCHES) * NODE; at += NODE) {
      if (floats[at + LEFT] < left) left = floats[at + LEFT];
      if (floats[at + BOTTOM] < bottom) bottom = floats[at + BOTTOM];
      if (floats[at + RIGHT] > right) right = floats[at + RIGHT];
      if (floats[at + TOP] > top) top = floats[at + TOP];
      if (floats[at + MARGIN] > margin) margin = floats[at + MARGIN];
      layers |= words[at + LAYERS];
      tags |= words[at + TAGS];
    }
    const at = node * NODE;
    floats[at + LEFT] = left;
    floats[at + BOTTOM] = bottom;
    floats[at + RIGHT] = right;
    floats[at + TOP] = top;
    floats[at + MARGIN] = margin;
    words[at + LAYERS] = layers;
    words[at + TAGS] = tags;
    words[at + LINK] = first;
  }
}
