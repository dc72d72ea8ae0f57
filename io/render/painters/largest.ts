import type { Feed } from "../feed/feed.ts";
import type { Batch } from "../feed/order.ts";

/** The word of a float column that holds 1. */
const ONE = 0x3f80_0000;

/** Whether a unit is `view.scale` pixels for every member, as drawing them as points requires. */
export function isUnscaled(feed: Feed): boolean {
  return !feed.onScreen && ["scaleX", "scaleY"].every((name) => feed.mirror(name).constant === ONE);
}

/** Gives the largest size in a batch. It looks again only when one of `columns` has changed. */
export function watchLargest(
  columns: readonly string[],
  sizer: (feed: Feed) => (id: number) => number,
): (feed: Feed, batch: Batch) => number {
  const known = new WeakMap<Batch, { version: number; largest: number }>();
  return (feed, batch) => {
    const version = columns.reduce((sum, name) => sum + feed.mirror(name).version, 0);
    const last = known.get(batch);
    if (last?.version === version) return last.largest;
    const sizeOf = sizer(feed);
    let largest = 0;
    for (let place = batch.start; place < batch.start + batch.count; place++) {
      const size = sizeOf(feed.order.idAt(place));
      if (size > largest) largest = size;
    }
    known.set(batch, { version, largest });
    return largest;
  };
}
