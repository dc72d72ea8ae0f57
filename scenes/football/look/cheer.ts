import { defineComponent, defineEvent, defineSystem, entity, type World, watch } from "tickloom";
import { GoalEast, GoalWest, Match, Pitch, type Side } from "tickloom/components/football";
import { Rectangle, Text } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { COLOURS, kitOf, LAYERS, MARGIN } from "./style.ts";

const CHEER_SECONDS = 0.9;
const CHEER_OPACITY = "a0";
const LEAD_OPACITIES = ["90", "c8", "ff"];

/** On a match: the text over its pitch. */
export const Scoreboard = defineComponent("Scoreboard", { label: entity() });
export const CheerEnded = defineEvent("CheerEnded", { match: entity() });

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

/** The boards light up in the scorer's colour and, to show from across a grid, so does the pitch. */
export const cheers = [
  watch(GoalWest, (world, { match }) => cheer(world, match, "west")),
  watch(GoalEast, (world, { match }) => cheer(world, match, "east")),
  watch(CheerEnded, (world, { match }) => {
    world.set(match, Rectangle, { colour: boardsOf(world, match), layer: LAYERS.boards });
  }),
];

function cheer(world: World, match: number, side: keyof typeof Side): void {
  const colour = kitOf(world, match, side).shirt + CHEER_OPACITY;
  const isInGrid = world.has(match, Scoreboard);
  world.set(match, Rectangle, { colour, layer: isInGrid ? LAYERS.chalk : LAYERS.boards });
  world.after(Math.max(1, world.ticksIn(CHEER_SECONDS)), CheerEnded, { match });
  if (!isInGrid) return;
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
