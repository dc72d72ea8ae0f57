import { type World, watch } from "tickloom";
import { Sprite } from "tickloom/components/graphics";
import { Ate, Caught, Edible, GhostEaten, Hero } from "tickloom/components/maze";
import { Position } from "tickloom/components/motion";
import { fadeOut, floatText } from "tickloom/systems/effects";
import { gridOf } from "tickloom/systems/grid";
import { Chimed } from "./parts.ts";

const EYE = { presentation: true };
/** Semitones above the lowest chime. */
const TUNE = [0, 3, 5, 7, 10, 12, 10, 7, 5, 7, 3, 5];
const SHRINK = { scale: 0, opacity: 1 };

export const chime = watch(Ate, (world, { kind }) => {
  if (kind !== "dot") return;
  world.emit(Chimed, { semitones: TUNE[world.query(Edible).length % TUNE.length] });
});

export const showMeal = watch(
  Ate,
  (world, { food, kind, points }) => {
    // Food is eaten as Wick sets out for its cell, so its picture lingers until he is there.
    fadeOut(world, food, { ...SHRINK, seconds: 0.22, ease: "cubicIn" });
    if (kind !== "dot") popUp(world, food, kind === "fruit" ? "+1 life" : points);
  },
  EYE,
);

export const showPrize = watch(
  GhostEaten,
  (world, { ghost, points }) => popUp(world, ghost, points),
  EYE,
);

/** His Cell is on his spawn by now, but his Position is still where he was seen. */
export const snuffWick = watch(
  Caught,
  (world, { column, row }) => {
    const hero = world.only(Hero);
    const from = world.read(hero, Position);
    const to = gridOf(world).centreOf(column, row);
    const picture = [Position(from), Sprite({ ...world.read(hero, Sprite), layer: 2 })];
    fadeOut(world, picture, { ...SHRINK, seconds: 0.7, x: to.x - from.x, y: to.y - from.y });
  },
  EYE,
);

function popUp(world: World, at: number, text: string | number): void {
  const style = { size: 0.62, colour: "#ffe9a8", outlineColour: "#0a0c18" };
  floatText(world, at, text, { ...style, seconds: 1.1 });
}
