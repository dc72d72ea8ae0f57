import { defineSystem, mixColours, packColour, Random, type World } from "tickloom";
import { Camera, Rectangle, Sprite } from "tickloom/components/graphics";
import { Cell, Grid, Tunnel } from "tickloom/components/grid";
import { Position, Rotation } from "tickloom/components/motion";
import { gridOf } from "tickloom/systems/grid";
import { IsHedge, Season } from "./parts.ts";

const BLACK = 0x000000ff;
const WHITE = 0xffffffff;
const BLOSSOM = "art/19";
/** In cells. */
const MARGIN = 0.6;

/** From the ground up: a hedge's shadow, its side, its moonlit rim and its top. */
const COATS = [
  { width: 0.8, rise: -0.18, towards: BLACK, share: 0.88, layer: -7 },
  { width: 0.68, rise: -0.1, towards: BLACK, share: 0.45, layer: -5 },
  { width: 0.68, rise: 0.09, towards: WHITE, share: 0.16, layer: -4 },
  { width: 0.66, rise: 0.04, towards: WHITE, share: 0, layer: -3 },
];

export const frameGarden = defineSystem({
  name: "frameGarden",
  run(world) {
    const { width, height } = world.resource(Grid);
    const { sky, path } = world.resource(Season);
    const middle = gridOf(world).centreOf((width - 1) / 2, (height - 1) / 2);
    const view = { width: width + MARGIN, height: height + MARGIN, background: sky };
    Object.assign(world.resource(Camera), middle, view);
    const ground = { width: width - 1, height: height - 1, colour: path, layer: -9 };
    world.spawn(Position(middle), Rectangle(ground));
  },
});

export const plantHedges = defineSystem({
  name: "plantHedges",
  run(world) {
    const { column, row } = world.columns(Cell);
    const hedges = [...world.query(IsHedge, Cell)];
    const cells = new Set(hedges.map((id) => `${column[id]},${row[id]}`));
    const has = (column: number, row: number) => cells.has(`${column},${row}`);
    // A generator of its own, so that the planting takes nothing from the game's luck.
    const random = new Random(hedges.length);
    for (const id of hedges) {
      const [x, y] = [column[id], row[id]];
      let across = 0;
      let down = 0;
      if (!has(x - 1, y)) while (has(x + across + 1, y)) across++;
      if (!has(x, y - 1)) while (has(x, y + down + 1)) down++;
      const isAlone = !has(x - 1, y) && !has(x, y - 1) && down === 0;
      if (across > 0 || isAlone) growHedge(world, id, across, 0);
      if (down > 0) growHedge(world, id, 0, down);
      if (has(x + 1, y) && has(x, y + 1) && has(x + 1, y + 1)) growHedge(world, id, 1, 1);
      sprout(world, id, random);
    }
  },
});

/** From one cell, so many more to the right and down. */
function growHedge(world: World, from: number, across: number, down: number): void {
  const { x, y } = world.read(from, Position);
  const green = packColour(world.resource(Season).hedge);
  for (const { width, rise, towards, share, layer } of COATS) {
    const id = world.spawn(
      Position({ x: x + across / 2, y: y - down / 2 + rise }),
      Rectangle({ width: across + width, height: down + width, cornerRadius: width * 0.4, layer }),
    );
    world.columns(Rectangle).colour[id] = mixColours(green, towards, share);
  }
}

function sprout(world: World, hedge: number, random: Random): void {
  const { hedge: green, blossom } = world.resource(Season);
  const scatter = { pivotX: random.between(0.35, 0.65), pivotY: random.between(0.35, 0.65) };
  world.add(hedge, Rotation, { angle: random.between(0, 2 * Math.PI) });
  if (random.chance(0.12)) {
    world.set(hedge, Sprite, {
      ...scatter,
      frame: BLOSSOM,
      width: 0.42,
      tint: blossom,
      opacity: 0.7,
    });
    return;
  }
  world.set(hedge, Sprite, scatter);
  world.columns(Sprite).tint[hedge] = mixColours(
    packColour(green),
    WHITE,
    random.between(0.14, 0.34),
  );
}

export const turnTunnels = defineSystem({
  name: "turnTunnels",
  run(world) {
    const { direction } = world.columns(Tunnel);
    const { angle } = world.columns(Rotation);
    for (const id of world.query(Tunnel, Rotation)) angle[id] = (-direction[id] * Math.PI) / 2;
  },
});
