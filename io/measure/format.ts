export const formatCount = (count: number): string => Math.round(count).toLocaleString("en");

/** Three digits of a time in milliseconds, without the unit. */
export function formatTime(time: number): string {
  if (time >= 100) return formatCount(time);
  return time.toFixed(time >= 10 ? 1 : time >= 1 ? 2 : time >= 0.1 ? 3 : 4);
}

/** For text inside HTML or SVG, or in an attribute's quotes. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
