import type { Component, Values, World } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Parallax } from "tickloom/components/layers";

export type ParallaxValues = Values<typeof Parallax.fields>;

/** The entity itself or its nearest ancestor that has the component, or 0. */
export function holderOf(world: World, id: number, component: Component): number {
  // An edit can make a cycle of parents, which only the next tick reports.
  for (let left = world.idLimit; id !== 0 && left > 0; left--) {
    if (world.has(id, component)) return id;
    id = world.has(id, Parent) ? world.columns(Parent).entity.get(id) : 0;
  }
  return 0;
}

/** The `Parallax` that an entity scrolls by, if any. It gives `last` again while that is still right. */
export function parallaxOf(
  world: World,
  id: number,
  last?: ParallaxValues,
): ParallaxValues | undefined {
  const holder = holderOf(world, id, Parallax);
  if (holder === 0) return undefined;
  const { x, y, originX, originY } = world.columns(Parallax);
  const isSame =
    last?.x === x[holder] &&
    last.y === y[holder] &&
    last.originX === originX[holder] &&
    last.originY === originY[holder];
  return isSame ? last : world.read(holder, Parallax);
}
