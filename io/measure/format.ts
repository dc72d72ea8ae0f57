/** Rounded, with commas between the thousands: "40,000". */
export const formatCount = (count: number): string => Math.round(count).toLocaleString("en");

/** Three digits of a time in milliseconds, without the unit. */
export function formatTime(time: number): string {
  if (time >= 100) return formatCount(time);
  return time.toFixed(time >= 10 ? 1 : time >= 1 ? 2 : time >= 0.1 ? 3 : 4);
}

/** A figure with its change from a saved one, such as "4.20 (−15%)" for a ratio of 0.85. */
export function withChange(figure: string, ratio: number | null | undefined): string {
  if (ratio === null || ratio === undefined) return figure;
  return `${figure} (${ratio < 1 ? "−" : "+"}${formatCount(Math.abs(ratio - 1) * 100)}%)`;
}

/** For text inside HTML or SVG, or in an attribute's quotes. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** To the four digits that a saved report keeps. */
export function rounded(figure: number): number {
  return Number(figure.toPrecision(4));
}

/** An element whose text stays text. */
export function holding(tag: string, text: string): string {
  return `<${tag}>${escapeMarkup(text)}</${tag}>`;
}
