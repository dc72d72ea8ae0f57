import Flatbush from "flatbush";
import type { World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Position } from "tickloom/components/motion";

/** Builds a tree of a world's circles. Its indices are places in `ids`. */
export function flatbushOf(world: World) {
  const ids = world.query(Collider);
  const { x, y } = world.columns(Position);
  const { radius } = world.columns(Collider);
  const tree = new Flatbush(ids.length);
  for (const id of ids) {
    tree.add(x[id] - radius[id], y[id] - radius[id], x[id] + radius[id], y[id] + radius[id]);
  }
  tree.finish();
  return { tree, ids, x, y, radius };
}
