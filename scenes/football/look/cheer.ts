import { defineComponent, defineEvent, defineSystem, entity, type World, watch } from "tickloom";
import { GoalEast, GoalWest, Match, Pitch, type Side } from "tickloom/components/football";
import { Rectangle, Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { flash } from "tickloom/systems/effects";
import { burst } from "tickloom/systems/particles";
import { COLOURS, kitOf, LAYERS, MARGIN } from "./style.ts";

const CHEER_SECONDS = 0.9;
const CHEER_OPACITY = "c0";
const LEAD_OPACITIES = ["90", "c8", "ff"];

/** On a match: the text over its pitch. */
export const Scoreboard = defineComponent("Scoreboard", { label: entity() });
export const ScoreChanged = defineEvent("ScoreChanged", { match: entity() });

/** A lone match needs none, since its view shows the score. */
export const hangScoreboards = defineSystem({
  name: "hangScoreboards",
  when: (world) => world.query(Match).length > 1,
  run(world) {
    for (const match of world.query(Match)) {
      const { x, y } = world.read(match, Position);
      const above = world.get(match, Pitch).width / 2 + MARGIN.y / 2;
      const text = Text({ value: scoreOf(world, match), size: 34, weight: 650, colour: "#c5cbe3" });
      world.add(match, Scoreboard, { label: world.spawn(Position({ x, y: y + above }), text) });
    }
  },
});

export const cheers = [
  watch(GoalWest, (world, { match }) => cheer(world, match, "west"), { borrowed: true }),
  watch(GoalEast, (world, { match }) => cheer(world, match, "east"), { borrowed: true }),
  watch(ScoreChanged, (world, { match }) => showScore(world, match), { borrowed: true }),
];

/** The boards light up in the scorer's colour. To show from across a grid, the pitch flares instead. */
function cheer(world: World, match: number, side: keyof typeof Side): void {
  const { shirt } = kitOf(world, match, side);
  if (world.has(match, Scoreboard)) {
    burst(world, "flare", { at: match, tint: shirt });
    world.emitBorrowed(ScoreChanged).match = match;
  } else {
    const isEastGoal = side === "west";
    const x = ((isEastGoal ? 1 : -1) * world.get(match, Pitch).length) / 2;
    flash(world, match, { colour: shirt + CHEER_OPACITY, seconds: CHEER_SECONDS });
    burst(world, "confetti", { at: match, x, angle: isEastGoal ? Math.PI : 0, tint: shirt });
  }
}

function showScore(world: World, match: number): void {
  world.set(match, Rectangle, { colour: boardsOf(world, match), layer: LAYERS.boards });
  if (!world.has(match, Scoreboard)) return;
  world.set(world.get(match, Scoreboard).label, Text, { value: scoreOf(world, match) });
}

/** In a grid the boards take the leader's colour, stronger with the lead, so the grid shows the standings. */
function boardsOf(world: World, match: number): string {
  const [west, east] = world.get(match, Match).goals;
  if (west === east || !world.has(match, Scoreboard)) return COLOURS.boards;
  const lead = Math.min(Math.abs(west - east), LEAD_OPACITIES.length);
  return kitOf(world, match, west > east ? "west" : "east").shirt + LEAD_OPACITIES[lead - 1];
}

function scoreOf(world: World, match: number): string {
  const [west, east] = world.get(match, Match).goals;
  return `${kitOf(world, match, "west").name}  ${west} – ${east}  ${kitOf(world, match, "east").name}`;
}
