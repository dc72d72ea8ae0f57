import { escapeMarkup, formatCount, formatTime } from "./format.ts";

/** One series of a `Plot`. */
export interface PlotLine {
  readonly label: string;
  /** As in CSS, so it may be a `var()`. */
  readonly colour: string;
  readonly dashed?: boolean;
  /** A count and its value. A value of 0 has no place on the scale, and is left out. */
  readonly points: readonly (readonly [count: number, value: number])[];
}

/** A chart of values against counts, for `plotSvg` to draw. */
export interface Plot {
  readonly label: string;
  readonly unit: string;
  readonly lines: readonly PlotLine[];
  /** A level to draw across, such as a frame's budget. */
  readonly limit?: { readonly value: number; readonly label: string };
  /** Counts and values that the axes take in, so that a plot which grows keeps still. */
  readonly covering?: PlotLine["points"];
  readonly width?: number;
  readonly height?: number;
}

const MARGIN = { left: 62, right: 18, top: 12, bottom: 26 };
const LEGEND = { row: 19, swatch: 22, letter: 6.6, gap: 18, longest: 28 };
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** Values against counts, both on logarithmic scales, as SVG markup in the text's own colour. */
export function plotSvg(plot: Plot): string {
  const { label, unit, limit, covering = [], width = 560, height = 280 } = plot;
  const lines = plot.lines.map((line) => ({
    ...line,
    points: line.points.filter((point) => point.every((n) => n > 0)).sort(([a], [b]) => a - b),
  }));
  const all = [...lines.flatMap(({ points }) => points), ...covering];
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const counts = all.map(([count]) => count);
  const values = [...all.map(([, value]) => value), ...(limit ? [limit.value] : [])];
  const across = logScale(counts, MARGIN.left, right);
  const up = logScale(values, bottom, MARGIN.top);
  const legend = legendOf(lines, height, right);

  const rule = (path: string) => tag("path", { d: path, stroke: "currentColor", opacity: 0.14 });
  const parts = [
    ...across.marks.flatMap((count) => [
      rule(`M${across.at(count)} ${MARGIN.top}V${bottom}`),
      text(across.at(count), bottom + 17, "middle", SHORT.format(count)),
    ]),
    ...up.marks.flatMap((value) => [
      rule(`M${MARGIN.left} ${up.at(value)}H${right}`),
      text(MARGIN.left - 7, up.at(value) + 4, "end", `${SHORT.format(value)} ${unit}`),
    ]),
  ];
  if (limit) {
    const d = `M${MARGIN.left} ${up.at(limit.value)}H${right}`;
    parts.push(
      tag("path", { d, stroke: "currentColor", "stroke-dasharray": "2 4" }),
      text(MARGIN.left + 6, up.at(limit.value) - 6, "start", limit.label),
    );
  }
  for (const line of lines) {
    const path = line.points.map(([count, value]) => `${across.at(count)},${up.at(value)}`);
    parts.push(tag("polyline", { points: path.join(" "), ...strokeOf(line) }));
    for (const [count, value] of line.points) {
      const hint = `${line.label}: ${formatTime(value)} ${unit} at ${formatCount(count)}`;
      const dot = { cx: across.at(count), cy: up.at(value), r: 3, style: `fill:${line.colour}` };
      parts.push(tag("circle", dot, tag("title", {}, escapeMarkup(hint))));
    }
  }
  const viewBox = `0 0 ${width} ${legend.bottom}`;
  const svg = { viewBox, role: "img", "aria-label": label, "font-size": 12 };
  return tag("svg", svg, [...parts, ...legend.parts].join(""));
}

/** From one power of ten to another, around the values. */
function logScale(values: readonly number[], start: number, end: number) {
  const powers = values.length > 0 ? values.map(Math.log10) : [0];
  const low = Math.floor(Math.min(...powers));
  const high = Math.max(low + 1, Math.ceil(Math.max(...powers)));
  const at = (value: number) => start + ((Math.log10(value) - low) / (high - low)) * (end - start);
  return {
    marks: Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step)),
    at: (value: number) => Number(at(value).toFixed(1)),
  };
}

function legendOf(lines: readonly PlotLine[], top: number, right: number) {
  let [x, y] = [MARGIN.left, top + LEGEND.row / 2];
  const parts = lines.flatMap((line) => {
    const { label } = line;
    const shown = label.length > LEGEND.longest ? `${label.slice(0, LEGEND.longest)}…` : label;
    const length = LEGEND.swatch + shown.length * LEGEND.letter;
    if (x > MARGIN.left && x + length > right) [x, y] = [MARGIN.left, y + LEGEND.row];
    const entry = [
      tag("path", { d: `M${x} ${y}h${LEGEND.swatch - 6}`, ...strokeOf(line) }),
      text(x + LEGEND.swatch, y + 4, "start", shown),
    ];
    x += Math.round(length) + LEGEND.gap;
    return entry;
  });
  return { parts, bottom: y + LEGEND.row / 2 };
}

function strokeOf({ colour, dashed }: PlotLine): Attributes {
  const dashes = dashed ? "5 4" : "none";
  return { style: `stroke:${colour}`, fill: "none", "stroke-width": 2, "stroke-dasharray": dashes };
}

function text(x: number, y: number, anchor: string, words: string): string {
  return tag("text", { x, y, "text-anchor": anchor, fill: "currentColor" }, escapeMarkup(words));
}

type Attributes = Readonly<Record<string, string | number>>;

function tag(name: string, attributes: Attributes, markup = ""): string {
  const written = Object.entries(attributes).map(
    ([key, it]) => ` ${key}="${escapeMarkup(`${it}`)}"`,
  );
  return `<${name}${written.join("")}>${markup}</${name}>`;
}
