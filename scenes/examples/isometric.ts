import { bool, defineComponent, definePlugin, defineSystem, i16, u16, type World } from "tickloom";
import { Sprite, Text } from "tickloom/components/graphics";
import { Cell, Glide } from "tickloom/components/grid";
import { Position } from "tickloom/components/motion";
import { findPath, grid, gridOf, nearestReachable } from "tickloom/systems/grid";

/** `column` and `row` are where it has been sent. */
const Keeper = defineComponent("Keeper", { column: i16(-1), row: i16(-1), steps: u16() });
const Lantern = defineComponent("Lantern", { lit: bool() });
const IsSheep = defineComponent("IsSheep");
const IsFootprint = defineComponent("IsFootprint");

type Spot = { column: number; row: number };

/** A lantern is tall, so the pointer may be this far above its cell and still mean it. */
const LANTERN_HEIGHTS = [0, 16, 32, 44];
const CHANCE_TO_WANDER = 0.015;

function unlitLanternAt(world: World, { column, row }: Spot): number | undefined {
  return gridOf(world)
    .entitiesAt(column, row)
    .find((id) => world.has(id, Lantern) && !world.read(id, Lantern).lit);
}

function pointedCell(world: World): Spot | undefined {
  const { x, y } = world.input.pointer;
  const cells = LANTERN_HEIGHTS.map((height) => gridOf(world).cellAt(x, y - height));
  return cells.find((cell) => cell && unlitLanternAt(world, cell)) ?? cells[0];
}

/** To a goal or, if that is a tree, the water or a lantern, as near as one can get. */
function wayToward(world: World, from: Spot, goal: Spot): Spot[] {
  return findPath(world, from, nearestReachable(world, from, goal) ?? from) ?? [];
}

function stepTo(world: World, id: number, { column, row }: Spot): { isAway: boolean } {
  const map = gridOf(world);
  const [from, to] = [world.read(id, Position), map.centreOf(column, row)];
  map.place(id, column, row);
  world.set(id, Sprite, { flipX: to.x < from.x });
  return { isAway: to.y > from.y };
}

const point = defineSystem({
  name: "point",
  run(world) {
    const { input } = world;
    const cursor = world.named("cursor");
    const cell = input.held("point") || input.pressed("go") ? pointedCell(world) : undefined;
    world.set(cursor, Sprite, { opacity: cell ? 1 : 0 });
    if (!cell) return;
    world.set(cursor, Position, gridOf(world).centreOf(cell.column, cell.row));
    if (input.pressed("go")) world.set(world.named("keeper"), Keeper, cell);
  },
});

const walk = defineSystem({
  name: "walk",
  run(world) {
    const id = world.named("keeper");
    const keeper = world.get(id, Keeper);
    if (keeper.column < 0 || world.read(id, Glide).ticksLeft > 0) return;
    const goal = { column: keeper.column, row: keeper.row };
    const [next, ...rest] = wayToward(world, world.read(id, Cell), goal);
    world.despawnMany(world.query(IsFootprint));
    for (const { column, row } of rest)
      world.spawn("footprint", Position(gridOf(world).centreOf(column, row)));
    if (!next) return world.set(id, Keeper, { column: -1 });
    keeper.steps++;
    const { isAway } = stepTo(world, id, next);
    world.set(id, Sprite, { frame: isAway ? "keeperBack" : "keeperFront" });
  },
});

const light = defineSystem({
  name: "light",
  run(world) {
    const keeper = world.named("keeper");
    if (world.read(keeper, Glide).ticksLeft > 1) return;
    for (const id of world.query(Lantern)) {
      const steps = gridOf(world).stepsBetween(world.read(id, Cell), world.read(keeper, Cell));
      if (steps > 1 || world.read(id, Lantern).lit) continue;
      world.set(id, Lantern, { lit: true });
      for (const part of ["flame", "halo", "pool"])
        world.spawn(part, Position(world.read(id, Position)));
    }
  },
});

const wander = defineSystem({
  name: "wander",
  run(world) {
    const map = gridOf(world);
    for (const id of world.query(IsSheep)) {
      if (world.read(id, Glide).ticksLeft > 0 || !world.random.chance(CHANCE_TO_WANDER)) continue;
      const { column, row } = world.read(id, Cell);
      const free = map
        .neighboursOf(column, row)
        .filter((cell) => map.entitiesAt(cell.column, cell.row).length === 0);
      if (free.length > 0) stepTo(world, id, world.random.pick(free));
    }
  },
});

const tally = defineSystem({
  name: "tally",
  run(world) {
    const lanterns = world.query(Lantern);
    const lit = lanterns.filter((id) => world.read(id, Lantern).lit).length;
    const { steps } = world.read(world.named("keeper"), Keeper);
    const isDone = lit === lanterns.length;
    const progress = `${lit} of ${lanterns.length} lanterns  ·  ${steps} steps`;
    const value = isDone ? `All lit in ${steps} steps. Tap to try for fewer` : progress;
    if (steps > 0) world.set(world.named("tally"), Text, { value });
    if (isDone && world.input.pressed("go")) world.loadScene("./isometric.scene.json");
  },
});

export const lanterns = definePlugin({
  name: "lanterns",
  requires: [grid],
  components: [Keeper, Lantern, IsSheep, IsFootprint],
  update: [point, walk, light, wander, tally],
});
