import { Position } from "tickloom/components/motion";
import type { Stage } from "tickloom/io/browser";
import { Stone } from "../pieces.ts";
import { Level } from "../round.ts";
import { Thrown } from "../throwing.ts";

const SVG = "http://www.w3.org/2000/svg";
const KEPT = 3;
/** A flight is followed for so many ticks. */
const LONGEST = 150;

interface Flight {
  readonly stone: number;
  readonly points: { x: number; y: number }[];
  /** The tick of its last point. Once time has run back, it takes no more. */
  tick: number;
  readonly end: number;
  isOver: boolean;
}

/** The paths of the last few throws. The view keeps them, so they alone outlast a rewind. */
export function createGhosts(stage: Stage): SVGElement {
  const svg = document.createElementNS(SVG, "svg");
  const lines = Array.from({ length: KEPT }, () => document.createElementNS(SVG, "polyline"));
  svg.append(...lines);
  let flights: Flight[] = [];
  let level = 0;

  stage.watch(Thrown, () => {
    const { world } = stage.engine;
    const stone = world
      .query(Stone)
      .reduce((a, b) => (world.serials[a] > world.serials[b] ? a : b));
    const flight = { stone, points: [], tick: 0, end: world.tick + LONGEST, isOver: false };
    flights = [flight, ...flights].slice(0, KEPT);
  });
  stage.onReset(() => {
    for (const flight of flights) flight.isOver = true;
  });
  stage.onFrame(() => {
    const { world } = stage.engine;
    if (level !== world.resource(Level).number) flights = [];
    level = world.resource(Level).number;
    for (const flight of flights) {
      flight.isOver ||= world.tick > flight.end || !world.has(flight.stone, Stone);
      if (flight.isOver || flight.tick === world.tick) continue;
      flight.points.push(world.read(flight.stone, Position));
      flight.tick = world.tick;
    }
    const { left, top } = svg.getBoundingClientRect();
    for (const [index, line] of lines.entries()) {
      const points = flights[index]?.points.map(({ x, y }) => stage.renderer.toScreen(x, y)) ?? [];
      line.setAttribute("points", points.map(({ x, y }) => `${x - left},${y - top}`).join(" "));
    }
  });
  return svg;
}
