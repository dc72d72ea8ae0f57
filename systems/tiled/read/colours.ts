export const TILED_COLOUR = /^#?([0-9a-f]{2})?([0-9a-f]{6})$/i;

/** Tiled writes alpha first; scenes write it last. Other text is left for the scene to refuse. */
export function sceneColour(tiled: string): string {
  return tiled.replace(TILED_COLOUR, (_, alpha = "ff", rgb) => `#${rgb}${alpha}`.toLowerCase());
}
