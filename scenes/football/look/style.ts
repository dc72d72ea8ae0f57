import type { World } from "tickloom";
import { Fixture, type Side, Teams } from "tickloom/components/football";

export const COLOURS = {
  night: "#0b0d17",
  boards: "#16312a",
  grass: "#2b7a4b",
  stripe: "#ffffff0d",
  chalk: "#e8f5ecb3",
  net: "#ffffff2e",
  ink: "#10131a",
  white: "#ffffff",
  marker: "#fff35c",
};

/** For the rings and tags of players 1 to 4. None is like a shirt or the grass. */
export const SEAT_COLOURS = ["#fff35c", "#ff9ef0", "#7dfcf0", "#ffb067"];

/** Each side has its own, so that of two opponents who meet, one number stays legible. */
export const LAYERS = {
  boards: 0,
  grass: 1,
  stripes: 2,
  chalk: 3,
  markers: 4,
  east: 5,
  west: 6,
  ball: 7,
  tags: 8,
};

/** Room beside a pitch, and above and below it, where a view puts its score and statistics. */
export const MARGIN = { x: 45, y: 72 };
export const PLAYER_RADIUS = 7;

const PLAIN_KITS = {
  west: { shirt: "#f2564b", goalkeeperShirt: "#ffd84d" },
  east: { shirt: "#3f8cff", goalkeeperShirt: "#c9a2ff" },
};

/** A side's name and colours. In a match with no Fixture they are plain ones. */
export function kitOf(world: World, match: number, side: keyof typeof Side) {
  const name = world.has(match, Fixture) ? world.get(match, Fixture)[side] : null;
  const { shirt, goalkeeperShirt } =
    name === null ? PLAIN_KITS[side] : world.table(Teams).get(name);
  return { name: name ?? side, shirt, goalkeeperShirt };
}
