import { defineCheck, definePlugin } from "tickloom";
import { Polygon } from "tickloom/components/polygons";
import { pointsProblem } from "./points.ts";

const pointsMakeShapes = defineCheck(Polygon, (world, places) => {
  for (const id of world.query(Polygon)) {
    const problem = pointsProblem(world.read(id, Polygon));
    if (!problem) continue;
    places.entity(id).report(problem);
    return;
  }
});

/** Filled shapes with any number of straight sides. */
export const polygons = definePlugin({
  name: "polygons",
  components: [Polygon],
  checks: [pointsMakeShapes],
});
