import { defineComponent, type World } from "tickloom";
import { Cell } from "tickloom/components/grid";
import { TiledData, TiledObject } from "tickloom/components/tiled";
import { gridOf } from "tickloom/systems/grid";

export const IsGhost = defineComponent("IsGhost");

export function chase(world: World, hero: number): void {
  const { column, row } = world.columns(Cell);
  const map = gridOf(world);
  const field = map.distancesTo(column[hero], row[hero]);
  for (const ghost of world.query(IsGhost)) {
    const direction = field.directionFrom(column[ghost], row[ghost]);
    if (direction !== undefined) map.move(ghost, direction);
  }
}

export function extrasOf(world: World, id: number): object {
  const { data } = world.read(id, TiledObject);
  const route = data && world.table(TiledData).get(data).points;
  const music = world.table(TiledData).get("level").properties.music;
  return { route, music };
}
