import { quote } from "../text/suggest.ts";

export const COLOUR_PATTERN = /^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$/;
export const COLOUR_FORMS = 'a colour such as "#ff8800", "#f80" or, with opacity, "#ff880080"';

/** The `0xRRGGBBAA` number that a colour column holds for a written colour. */
export function packColour(written: string): number {
  if (!COLOUR_PATTERN.test(written)) {
    throw new Error(`Expected ${COLOUR_FORMS}, not ${quote(written)}.`);
  }
  const digits = written.slice(1);
  const full = digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits;
  return Number.parseInt(full.padEnd(8, "f"), 16);
}

/** The colour that `packColour` gave this number for, as text. */
export function unpackColour(packed: number): string {
  const digits = packed.toString(16).padStart(8, "0");
  return `#${digits.endsWith("ff") ? digits.slice(0, 6) : digits}`;
}

/** The packed colour a `share` (0 to 1) of the way from one to another. */
export function mixColours(from: number, to: number, share: number): number {
  let mixed = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const start = (from >>> shift) & 0xff;
    mixed |= Math.round(start + (((to >>> shift) & 0xff) - start) * share) << shift;
  }
  return mixed >>> 0;
}
