import { definePlugin } from "tickloom";
import { OnScreen } from "tickloom/components/graphics";
import { Position, Rotation } from "tickloom/components/motion";
import { Trail, Trails } from "tickloom/components/trails";
import { follow } from "../particles/follow.ts";
import { TrailPaths } from "./paths.ts";

/** Notes where each entity with a `Trail` has lately been, for the renderer to draw. */
export const trails = definePlugin({
  name: "trails",
  components: [Position, Rotation, OnScreen, Trail],
  tables: [Trails],
  stateParts: [TrailPaths],
  ...follow({
    name: "followTrails",
    source: Trail,
    paths: TrailPaths,
    lifeOf: (world, effect) => world.table(Trails).at(effect).life,
  }),
});
