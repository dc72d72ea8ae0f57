// The plain renderer draws each kind of drawable on a layer with one call. This feature takes over
// the calls that are sorted, blended, scrolled or masked:
//
// - `styles` works out what each entity has or inherits;
// - a `stack` lists the members of some calls in drawing order, which `sorter` gives;
// - `linker` joins those calls' shaders into one, which draws the list whatever kinds it mixes;
// - `mask-table` has the GPU note where each mask is, for that shader to look up.

import { Layers } from "tickloom/components/layers";
import type { Feature, FeatureContext } from "../../feature.ts";
import { Compositor } from "./compositor.ts";

export { layers as plugin } from "tickloom/systems/layers";

export function create(context: FeatureContext): Feature {
  return new Compositor(context, context.world.table(Layers).names);
}

/** A copy has no parent to stay beside, nor any field of a game's to be sorted by. */
export function createForCopies(context: FeatureContext): Feature {
  return new Compositor(context, []);
}
