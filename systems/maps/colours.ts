/** The red, green, blue and alpha of `#rrggbbaa`, from 0 to 1. */
export function channelsOf(colour: string): number[] {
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
