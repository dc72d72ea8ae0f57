import { defineCheck } from "tickloom";
import { Bounds } from "tickloom/components/ballistics";

export const boundsAreInOrder = defineCheck(Bounds, (world, places) => {
  const { left, right, bottom, top } = world.read(Bounds);
  const place = places.scene.at("resources", "Bounds");
  if (left > right) place.report(`"left" (${left}) is right of "right" (${right}). Swap them.`);
  if (bottom > top) {
    place.report(`"bottom" (${bottom}) is above "top" (${top}). Swap them: y points up.`);
  }
});
