import { defineComponent, definePlugin, defineSystem } from "tickloom";
import { Cell, Direction, Glide, Wall } from "tickloom/components/grid";
import { grid, gridOf } from "tickloom/systems/grid";

const IsLantern = defineComponent("IsLantern");
const IsMoth = defineComponent("IsMoth");
const IsEmber = defineComponent("IsEmber");

const steerLantern = defineSystem({
  name: "steerLantern",
  run(world) {
    const lantern = world.only(IsLantern);
    if (world.get(lantern, Glide).ticksLeft > 0) return;
    for (const [action, direction] of Object.entries(Direction)) {
      if (world.input.held(action) && gridOf(world).move(lantern, direction).ok) return;
    }
  },
});

const chaseLantern = defineSystem({
  name: "chaseLantern",
  run(world) {
    const map = gridOf(world);
    const { column, row } = world.columns(Cell);
    const { ticksLeft } = world.columns(Glide);
    const lantern = world.only(IsLantern);
    const field = map.distancesTo(column[lantern], row[lantern]);
    for (const moth of world.query(IsMoth)) {
      const direction = field.directionFrom(column[moth], row[moth]);
      if (ticksLeft[moth] === 0 && direction !== undefined) map.move(moth, direction);
    }
  },
});

const meetLantern = defineSystem({
  name: "meetLantern",
  run(world) {
    const map = gridOf(world);
    const { column, row } = world.read(world.only(IsLantern), Cell);
    for (const id of map.entitiesAt(column, row)) {
      if (world.has(id, IsEmber)) world.despawn(id);
      if (world.has(id, IsMoth)) map.respawn(id);
    }
  },
});

const tendHedges = defineSystem({
  name: "tendHedges",
  when: (world) => world.input.pressed("garden"),
  run(world) {
    const map = gridOf(world);
    const cell = map.cellAt(world.input.pointer.x, world.input.pointer.y);
    if (!cell) return;
    const [there] = map.entitiesAt(cell.column, cell.row);
    if (there === undefined) world.spawn("hedge", Cell(cell));
    else if (world.has(there, Wall)) world.despawn(there);
  },
});

export const garden = definePlugin({
  name: "garden",
  requires: [grid],
  components: [IsLantern, IsMoth, IsEmber],
  update: [tendHedges, steerLantern, chaseLantern, meetLantern],
});
