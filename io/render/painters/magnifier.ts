import { OnScreen } from "tickloom/components/graphics";
import { Scale } from "tickloom/components/motion";
import type { Feed } from "../feed/feed.ts";
import type { View } from "../view.ts";

/** How large a feed's members come out, for painters that prepare a picture to match. */
export interface Magnifier {
  /** Pixels in one of the entity's units, Scale aside. */
  unitOf(id: number): number;
  /** The larger part of its Scale. */
  scaleOf(id: number): number;
}

export function magnifier({ world, onScreen }: Feed, view: View, worldUnit: number): Magnifier {
  const pixels = onScreen ? world.columns(OnScreen).pixels : undefined;
  const scale = world.query(Scale).length > 0 ? world.columns(Scale) : undefined;
  return {
    unitOf(id) {
      if (!pixels) return worldUnit;
      return pixels[id] ? view.pixelRatio : view.screenScale;
    },
    scaleOf: (id) =>
      scale && world.has(id, Scale) ? Math.max(Math.abs(scale.x[id]), Math.abs(scale.y[id])) : 1,
  };
}
