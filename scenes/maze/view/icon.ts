import { el } from "tickloom/io/browser";

const COLUMNS = 8;

export const ICONS = {
  wick: 0,
  spark: 3,
  oil: 4,
  fruit: 5,
  hawk: 8,
  moon: 10,
  emperor: 12,
  plume: 14,
};

/** A cell of the sprite sheet, `--icon` wide. A `tint` colours a grey one. */
export function icon(frame: number, tint?: string): HTMLElement {
  const cell = `--column: ${frame % COLUMNS}; --row: ${Math.floor(frame / COLUMNS)}`;
  const style = tint ? `${cell}; --tint: ${tint}` : cell;
  return el("i", { className: tint ? "icon tinted" : "icon", style, "aria-hidden": true });
}
