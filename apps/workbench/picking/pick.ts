import type { Component, World } from "tickloom";
import { Collider } from "tickloom/components/collision";
import {
  Circle,
  Frames,
  Line,
  OnScreen,
  Rectangle,
  Sprite,
  Text,
} from "tickloom/components/graphics";
import { Position, Scale } from "tickloom/components/motion";
import { NineSlice } from "tickloom/components/nine-slice";
import { Polygon } from "tickloom/components/polygons";
import { RepeatingSprite } from "tickloom/components/repeating";
import type { Stage } from "tickloom/io/browser";
import type { Point } from "tickloom/io/render";
import { showsLayer } from "../../../io/render/view.ts";
import { type Figure, figuresOf } from "./figures.ts";
import { driftOf, type Lens, lensOf } from "./pose.ts";

/** CSS pixels by which a click may miss something too small to hit. */
const SLACK = 5;
const SMALL = 4 * SLACK;

/** The topmost entity at a point of the world, or 0, as the camera under `pointer` shows it. */
export function pick(stage: Stage, point: Point, pointer?: MouseEvent): number {
  const lens = lensOf(stage, pointer);
  const slack = SLACK / lens.scale;
  let best = { id: 0, rank: [] as number[] };
  for (const id of candidates(lens, point, slack)) {
    for (const figure of figuresOf(lens, id)) {
      const { gap, width, height } = measure(figure, point);
      const isSmall = Math.min(width, height) * lens.scale < SMALL;
      if (!(gap <= (isSmall ? slack : 0))) continue;
      if (!isSmall && figure.covers?.(figure.pose.inverse().transformPoint(point)) === false)
        continue;
      const onScreen = Number(lens.world.has(id, OnScreen));
      const isDrawn = Number.isFinite(figure.layer);
      if (isDrawn && !onScreen && !showsLayer(lens.view, figure.layer)) continue;
      const rank = [onScreen, figure.layer, -gap, -width * height, id];
      const deciding = rank.findIndex((value, index) => value !== best.rank[index]);
      if (best.id === 0 || rank[deciding] > best.rank[deciding]) best = { id, rank };
    }
  }
  return best.id;
}

/** In the world's units: how far a point is outside a figure, and the figure's size. */
function measure({ pose, left, bottom, width, height, isRound }: Figure, point: Point) {
  const local = pose.inverse().transformPoint(point);
  const [across, down] = [Math.hypot(pose.a, pose.b), Math.hypot(pose.c, pose.d)];
  const x = Math.abs(local.x - left - width / 2);
  const y = Math.abs(local.y - bottom - height / 2);
  const gap = isRound
    ? Math.max(0, Math.hypot(x, y) - width / 2) * Math.min(across, down)
    : Math.hypot(Math.max(0, x - width / 2) * across, Math.max(0, y - height / 2) * down);
  return { gap, width: width * across, height: height * down };
}

/** The few entities whose figures can reach the point, found from the columns alone. */
function candidates(lens: Lens, point: Point, slack: number): Set<number> {
  const { world } = lens;
  const inScene = ({ name }: Component) => world.scene.catalogue.components.has(name);
  const found = new Set(UNBOUNDED.filter(inScene).flatMap((it) => [...world.query(Position, it)]));
  const { x, y } = world.columns(Position);
  const isNear = (id: number, reach: number) => {
    const drift = driftOf(lens, id);
    const across = Math.abs(x[id] + drift.x - point.x);
    return Math.max(across, Math.abs(y[id] + drift.y - point.y)) <= reach + slack;
  };

  for (const [component, reachIn] of REACHES) {
    if (!inScene(component)) continue;
    const ids = world.query(Position, component);
    if (ids.length === 0) continue;
    const reach = reachIn(world);
    for (const id of ids) if (isNear(id, reach(id))) found.add(id);
    for (const id of world.query(Position, component, Scale)) {
      const scale = world.columns(Scale);
      const larger = Math.max(Math.abs(scale.x[id]), Math.abs(scale.y[id]));
      if (isNear(id, reach(id) * larger)) found.add(id);
    }
  }
  return found;
}

/** These are few, and their columns do not tell how far they reach. */
const UNBOUNDED = [OnScreen, Text, RepeatingSprite, NineSlice, Polygon];

const pivotReach = (pivot: number) => Math.max(pivot, 1 - pivot);

/** For each kind of figure, a distance from Position that it does not pass, however it is turned. */
const REACHES = [
  [
    Circle,
    (world: World) => {
      const { radius } = world.columns(Circle);
      return (id: number) => radius[id];
    },
  ],
  [
    Rectangle,
    (world: World) => {
      const { width, height, pivotX, pivotY } = world.columns(Rectangle);
      return (id: number) =>
        width[id] * pivotReach(pivotX[id]) + height[id] * pivotReach(pivotY[id]);
    },
  ],
  [
    Line,
    (world: World) => {
      const { toX, toY, width } = world.columns(Line);
      return (id: number) => Math.abs(toX[id]) + Math.abs(toY[id]) + width[id];
    },
  ],
  [
    Sprite,
    (world: World) => {
      const { frame, width, height, pivotX, pivotY } = world.columns(Sprite);
      const frames = world.table(Frames);
      return (id: number) => {
        if (frame[id] === 0) return 0;
        const row = frames.at(frame[id]);
        const whole = row.trim ?? row;
        const grown = Math.max(width[id], height[id]) / Math.min(whole.width, whole.height) || 1;
        const longest = Math.max(whole.width, whole.height) * grown;
        return longest * (pivotReach(pivotX[id]) + pivotReach(pivotY[id]));
      };
    },
  ],
  [
    Collider,
    (world: World) => {
      const { width, height, radius, offsetX, offsetY } = world.columns(Collider);
      return (id: number) =>
        Math.abs(offsetX[id]) + Math.abs(offsetY[id]) + (radius[id] || width[id] + height[id]);
    },
  ],
] as const;
