import type { PaintCall } from "../../feature.ts";

/**
 * The calls of one layer. If it is sorted, they are cut into pieces that draw every member by its
 * depth. Of equal depths, an earlier call's go first.
 */
export function interleave(calls: readonly PaintCall[]): readonly PaintCall[] {
  const sorted = calls.flatMap((call) => {
    const { depthAt, batch } = call;
    const end = batch.start + batch.count;
    return depthAt && batch.count > 0 ? [{ call, depthAt, place: batch.start, end }] : [];
  });
  if (sorted.length < 2) return calls;

  const pieces: PaintCall[] = [];
  while (sorted.length > 0) {
    const depths = sorted.map(({ depthAt, place }) => depthAt(place));
    const index = depths.indexOf(Math.min(...depths));
    const furthest = sorted[index];
    const earlier = Math.min(...depths.slice(0, index));
    const later = Math.min(...depths.slice(index + 1));
    const start = furthest.place;
    let [low, high] = [start + 1, furthest.end];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const depth = furthest.depthAt(middle);
      if (depth < earlier && depth <= later) low = middle + 1;
      else high = middle;
    }
    pieces.push({ ...furthest.call, batch: { ...furthest.call.batch, start, count: low - start } });
    furthest.place = low;
    if (low === furthest.end) sorted.splice(index, 1);
  }
  return pieces;
}
