export const TILED_COLOUR = /^#?([0-9a-f]{2})?([0-9a-f]{6})$/i;

/** Tiled writes alpha first; scenes write it last. Other text is left for the scene to refuse. */
export function sceneColour(tiled: string): string {
  return tiled.replace(TILED_COLOUR, (_, alpha = "ff", rgb) => `#${rgb}${alpha}`.toLowerCase());
}

/** Red, green, blue and alpha, from 0 to 1. */
export function channelsOf(tiled: string): number[] {
  const colour = sceneColour(tiled);
  return [1, 3, 5, 7].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255);
}

export function colourOf(channels: readonly number[]): string {
  const digits = channels.map((channel) =>
    Math.round(channel * 255)
      .toString(16)
      .padStart(2, "0"),
  );
  return `#${digits.join("")}`;
}
