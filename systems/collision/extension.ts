import type { Plugin, World } from "tickloom";
import { Pairing } from "./pairing.ts";

/** A pairing that may know shapes other than boxes and circles. */
export interface ShapedPairing extends Pairing {
  /** Takes the outlines of two colliders. Call it before each test of a pair. */
  fit?(first: number, second: number): void;
  /** For a view, which must not throw: pairs a point with a slope, or gives false if it is no sound one. */
  tryToFit?(id: number): boolean;
}

type Part<Made> = (world: World) => Made;
type Replacement = readonly [part: Part<unknown>, by: Part<unknown>];

const replacements = new WeakMap<Plugin, ReadonlyMap<Part<unknown>, Part<unknown>>>();

/**
 * Has a plugin's own parts stand in for some of the collision plugin's, in scenes that list it. So a
 * game without that plugin neither downloads them nor asks about them in its loops.
 */
export function extendCollision<P extends Plugin>(plugin: P, parts: readonly Replacement[]): P {
  replacements.set(plugin, new Map(parts));
  return plugin;
}

/** An entry for `extendCollision`. */
export function replace<Made>(part: Part<Made>, by: Part<NoInfer<Made>>): Replacement {
  return [part, by];
}

/** Makes a part, or what one of the scene's plugins has put in its place. */
export function make<Made>(world: World, part: Part<Made>): Made {
  const own = world.scene.catalogue.plugins.map((plugin) => replacements.get(plugin)?.get(part));
  return (own.find(Boolean) ?? part)(world) as Made;
}

export const plainPairing: Part<ShapedPairing> = () => new Pairing();
