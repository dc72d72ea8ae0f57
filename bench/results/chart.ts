import type { Comparison } from "./headlines.ts";
import { format } from "./row.ts";

/** Pixels. */
const WIDTH = 860;
const LABELS = 400;
const LONGEST_BAR = 390;
const TOP = 62;
const ROW = 40;
const BAR = 20;

const INK = {
  text: "#e8ecf4",
  faint: "#96a0b5",
  paper: "#10131a",
  win: "#4de3ff",
  loss: "#ffb454",
};

/** A bar for each comparison, with a line where the peer stands. */
export function chartOf(comparisons: readonly Comparison[]): string {
  const unit = LONGEST_BAR / Math.max(...comparisons.map(({ speed }) => speed));
  const bottom = TOP + comparisons.length * ROW;
  const peerAt = Math.round(LABELS + unit);
  const bars = comparisons.map(({ work, peer, speed }, index) => {
    const [y, length] = [TOP + index * ROW, Math.round(speed * unit)];
    const fill = speed < 1 ? INK.loss : INK.win;
    const figureAt = Math.max(LABELS + length, peerAt) + 8;
    return [
      text(LABELS - 14, y + 11, work, `text-anchor="end"`),
      text(LABELS - 14, y + 26, `beside ${peer}`, `text-anchor="end" font-size="12"`, INK.faint),
      `<rect x="${LABELS}" y="${y + 3}" width="${length}" height="${BAR}" rx="3" fill="${fill}"/>`,
      text(figureAt, y + 18, `${format(speed, 2)} ×`, `font-weight="600"`),
    ].join("\n");
  });
  const height = bottom + 28;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" font-family="system-ui, sans-serif" font-size="14">
<title>Tickloom's speed beside its peers</title>
<rect width="${WIDTH}" height="${height}" rx="10" fill="${INK.paper}"/>
${text(24, 34, "How many times as fast as the peer. Longer is better.", `font-size="17" font-weight="600"`)}
${bars.join("\n")}
<path d="M${peerAt} ${TOP - 6}V${bottom}" stroke="${INK.text}" stroke-dasharray="3 3"/>
${text(peerAt, bottom + 16, "the peer", `text-anchor="middle" font-size="12"`, INK.faint)}
</svg>
`;
}

/** The words are this repository's own, and hold no markup. */
function text(x: number, y: number, words: string, style: string, fill = INK.text): string {
  return `<text x="${x}" y="${y}" fill="${fill}" ${style}>${words}</text>`;
}
