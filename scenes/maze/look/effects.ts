import { defineSystem, type World, watch } from "tickloom";
import { Sprite, Text } from "tickloom/components/graphics";
import { Ate, Caught, Edible, GhostEaten, Hero, Win } from "tickloom/components/maze";
import { Position, Scale } from "tickloom/components/motion";
import { gridOf } from "tickloom/systems/grid";
import { Chimed, Fleeting } from "./parts.ts";

/** Semitones above the lowest chime. */
const TUNE = [0, 3, 5, 7, 10, 12, 10, 7, 5, 7, 3, 5];

export const fadeAway = defineSystem({
  name: "fadeAway",
  run(world) {
    const drift = world.columns(Fleeting);
    const position = world.columns(Position);
    const scale = world.columns(Scale);
    for (const id of world.query(Fleeting)) {
      const before = drift.age[id] / drift.seconds[id];
      drift.age[id] += world.deltaTime;
      const spent = Math.min(1, drift.age[id] / drift.seconds[id]);
      const travelled = easeOut(spent) - easeOut(before);
      position.x[id] += drift.x[id] * travelled;
      position.y[id] += drift.y[id] * travelled;
      scale.x[id] = scale.y[id] = 1 - spent * spent * spent;
      if (spent === 1) world.despawn(id);
    }
  },
});

export const effects = [
  watch(Ate, (world, { food, kind, points }) => {
    world.spawn("leftover", placeOf(world, food), Sprite(world.read(food, Sprite)));
    if (kind === "dot") {
      world.emit(Chimed, { semitones: TUNE[world.query(Edible).length % TUNE.length] });
      return;
    }
    burst(world, food, 16);
    popUp(world, food, kind === "fruit" ? "+1 life" : `${points}`);
  }),
  watch(GhostEaten, (world, { ghost, points }) => {
    burst(world, ghost, 12);
    popUp(world, ghost, `${points}`);
  }),
  // His Cell is on his spawn by now, but his Position is still where he was seen.
  watch(Caught, (world, { column, row }) => {
    const hero = world.only(Hero);
    const from = world.read(hero, Position);
    const to = gridOf(world).centreOf(column, row);
    world.spawn("snuffed", Position(from), Fleeting({ x: to.x - from.x, y: to.y - from.y }));
    burst(world, hero, 20);
  }),
  watch(Win, (world) => burst(world, world.only(Hero), 90)),
];

function easeOut(share: number): number {
  const left = 1 - share;
  return 1 - left * left * left;
}

function placeOf(world: World, id: number) {
  return Position(world.read(id, Position));
}

function burst(world: World, at: number, embers: number): void {
  const place = placeOf(world, at);
  for (let ember = 0; ember < embers; ember++) {
    if (world.trySpawn("ember", place) === 0) return;
  }
}

function popUp(world: World, at: number, value: string): void {
  world.trySpawn("points", placeOf(world, at), Text({ value }));
}
