import { svg } from "./svg.ts";

const WIDTH = 240;
const HEIGHT = 48;

/** A picture of the mean score in each generation of training. */
export function curveOf(scores: readonly number[]): SVGElement {
  const highest = Math.max(1, ...scores);
  const line = scores
    .map((score, at) => `${(at * WIDTH) / (scores.length - 1)},${HEIGHT * (1 - score / highest)}`)
    .join(" ");
  const label = `The score went from ${scores[0]} to ${scores.at(-1)}`;
  return svg(
    "svg",
    { class: "curve", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    svg("polygon", { points: `0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}` }),
    svg("polyline", { points: line }),
  );
}
