export type Direction = "left" | "right" | "up" | "down";

export type Box = Pick<DOMRect, "left" | "right" | "top" | "bottom">;

/** A pixel to the side counts for this many along the way. A row is kept to more firmly than a column. */
const SIDEWAYS_COSTS = { left: 30, right: 30, up: 2, down: 2 };
/** Pixels that count against a box for being out of line at all. */
const DETOUR = 20;
/** Of those in line, the one whose middle is nearest wins a tie. */
const MIDDLE_COST = 0.01;
/** Further than any screen. */
const FAR = 1e6;

/** A box as seen by someone who faces `direction`. */
interface Span {
  readonly near: number;
  readonly far: number;
  readonly low: number;
  readonly high: number;
}

/** The index of the nearest box that lies that way, or -1. */
export function nextBox(from: Box, boxes: readonly Box[], direction: Direction): number {
  const spans = boxes.map((box) => spanOf(box, direction));
  return nearest(spanOf(from, direction), spans, SIDEWAYS_COSTS[direction]);
}

/** The index of the box at the other end of the same row or column, or -1. */
export function wrappedBox(from: Box, boxes: readonly Box[], direction: Direction): number {
  const spans = boxes.map((box) => spanOf(box, direction));
  return nearest({ ...spanOf(from, direction), near: -FAR, far: -FAR }, spans, Infinity);
}

function nearest(from: Span, spans: readonly Span[], sidewaysCost: number): number {
  const costs = spans.map((to) => {
    const isAhead = (to.near + to.far) / 2 > from.far && to.near > (from.near + from.far) / 2;
    if (!isAhead) return Infinity;
    const aside = Math.max(to.low - from.high, from.low - to.high);
    const detour = aside > 0 ? DETOUR + sidewaysCost * aside : 0;
    const offCentre = Math.abs(to.low + to.high - from.low - from.high) / 2;
    return Math.max(0, to.near - from.far) + detour + MIDDLE_COST * offCentre;
  });
  const least = Math.min(...costs);
  return least === Infinity ? -1 : costs.indexOf(least);
}

function spanOf({ left, right, top, bottom }: Box, direction: Direction): Span {
  if (direction === "right") return { near: left, far: right, low: top, high: bottom };
  if (direction === "left") return { near: -right, far: -left, low: top, high: bottom };
  if (direction === "down") return { near: top, far: bottom, low: left, high: right };
  return { near: -bottom, far: -top, low: left, high: right };
}
