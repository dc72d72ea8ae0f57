import type { Status, Terrain } from "tickloom/components/battle";

/** The cells of art/marks.svg, in order. */
const MARKS = [
  "dot",
  "star",
  "flame",
  "drop",
  "bolt",
  "leaf",
  "flake",
  "ring",
  "rock",
  "gust",
  "moon",
  "chevron",
  "slash",
  "heart",
  "burst",
  "cross",
  "shards",
  "caltrops",
  "barbs",
  "web",
  "shield",
  "ice",
  "glow",
  "streak",
] as const;
export type Mark = (typeof MARKS)[number];

export const frameOf = (mark: Mark): string => `marks/${MARKS.indexOf(mark)}`;

export interface Ink {
  readonly mark: Mark;
  readonly tint: string;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const LAYER = { ground: 1, shadow: 2, creature: 3, front: 5, number: 9 };
export const GROUND = -108;

/** 1 for the first side, which stands on the left, and -1 for the second. */
export const facingOf = (side: number): number => 1 - 2 * side;
export const spotOf = (side: number): Point => ({ x: -150 * facingOf(side), y: GROUND });
export const heartOf = (side: number): Point => ({ x: spotOf(side).x, y: GROUND + 85 });

/** What a move of each type throws. Any other type throws stars. */
export const TYPE_MARKS: ReadonlyMap<string | null, Mark> = new Map([
  ["Fire", "flame"],
  ["Water", "drop"],
  ["Spark", "bolt"],
  ["Leaf", "leaf"],
  ["Frost", "flake"],
  ["Brawn", "burst"],
  ["Venom", "dot"],
  ["Earth", "rock"],
  ["Wind", "gust"],
  ["Mind", "ring"],
  ["Insect", "slash"],
  ["Stone", "rock"],
  ["Spirit", "flame"],
  ["Dragon", "flame"],
  ["Shadow", "slash"],
  ["Charm", "heart"],
]);

export const STATUS_INKS: Record<keyof typeof Status, Ink> = {
  none: { mark: "star", tint: "#ffffff" },
  burn: { mark: "flame", tint: "#ff8a4a" },
  poison: { mark: "ring", tint: "#d48cf5" },
  badPoison: { mark: "dot", tint: "#c777f0" },
  paralysis: { mark: "bolt", tint: "#ffe14a" },
  sleep: { mark: "moon", tint: "#cdd6ff" },
  freeze: { mark: "flake", tint: "#aeeaf5" },
  confusion: { mark: "star", tint: "#ffb3de" },
  flinch: { mark: "drop", tint: "#bfe4ff" },
};

export const TERRAIN_INKS: Record<Exclude<keyof typeof Terrain, "none">, Ink> = {
  charge: { mark: "bolt", tint: "#ffe14a" },
  meadow: { mark: "leaf", tint: "#6fe07a" },
  mist: { mark: "glow", tint: "#ffd0f0" },
  aura: { mark: "ring", tint: "#d67aff" },
};
