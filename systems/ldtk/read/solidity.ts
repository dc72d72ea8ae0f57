import { unknownName } from "tickloom";
import type { LayerSource } from "./reading.ts";

type Name = string | number | null | undefined;

/** Whether the layer's option `solid` is a list with one of these in it. */
export function isListed({ options: { solid } }: LayerSource, names: readonly Name[]): boolean {
  return Array.isArray(solid) && solid.some((name) => names.includes(name));
}

export function checkSolidNames(source: LayerSource, kind: string, known: readonly Name[]): void {
  const { solid } = source.options;
  const names = known.flatMap((name) => (name === null || name === undefined ? [] : `${name}`));
  for (const [index, name] of (Array.isArray(solid) ? solid : []).entries()) {
    if (!known.includes(name))
      source.optionsPlace.at("solid", index).report(unknownName(kind, `${name}`, names));
  }
}
