import { Depth, Layers } from "tickloom/components/layers";
import type { Point } from "../model.ts";
import type { Stacked } from "./art.ts";
import type { Components, Conversion } from "./conversion.ts";
import { type Stamp, turn } from "./geometry.ts";

/**
 * What makes a tile stand on a spot of the ground, from which `toMiddle` leads to the middle of its
 * picture. On a grid its entity is at that spot, so the picture needs a pivot. Otherwise the entity
 * is at the middle, and a sorted layer needs to be told of the spot.
 */
export function standing(
  conversion: Conversion,
  { depth }: Stacked,
  { width, height }: Stamp,
  toMiddle: Point,
  { isOnGrid, rotation = 0 }: { isOnGrid: boolean; rotation?: number },
): Components {
  const { scene, map } = conversion;
  if (isOnGrid) {
    const { x, y } = turn(toMiddle, -rotation);
    return map.projection ? { Sprite: { pivotX: 0.5 - x / width, pivotY: 0.5 + y / height } } : {};
  }
  const rule = scene.rowOf(Layers, String(depth)) as { sortBy?: unknown } | undefined;
  const isSorted = scene.components.get(Depth.name) === Depth && rule?.sortBy === "y";
  return isSorted ? { Depth: { offset: conversion.length(toMiddle.y) } } : {};
}
