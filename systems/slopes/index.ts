import { defineCheck, definePlugin } from "tickloom";
import { Collider } from "tickloom/components/collision";
import { Slope } from "tickloom/components/slopes";
import { collision } from "tickloom/systems/collision";
import { plainCandidates } from "../collision/candidates.ts";
import { extendCollision, plainPairing, replace } from "../collision/extension.ts";
import { plainMover } from "../collision/mover.ts";
import { plainWorkspace } from "../collision/workspace.ts";
import { Corners } from "./corners.ts";
import { problemOfCollider } from "./outline.ts";
import { SlopeCandidates } from "./slope-candidates.ts";
import { SlopePairing } from "./slope-pairing.ts";
import { SlopeWorkspace } from "./slope-workspace.ts";
import { Walker } from "./walker.ts";

const slopesMakeShapes = defineCheck(Slope, (world, places) => {
  const corners = new Corners(world.columns(Slope));
  for (const id of world.find(Slope)) {
    const problem = world.has(id, Collider)
      ? (corners.read(id) ?? problemOfCollider(world, id))
      : 'a Slope needs a Collider, which gives its size. Add "Collider": { "width": 64, "height": 32 }.';
    if (!problem) continue;
    places.entity(id).report(problem);
    return;
  }
});

/** Ramps and convex polygons as static ground, for the `collision` plugin, which comes along. */
export const slopes = extendCollision(
  definePlugin({
    name: "slopes",
    requires: [collision],
    components: [Slope],
    checks: [slopesMakeShapes],
  }),
  [
    replace(plainPairing, (world) => new SlopePairing(world)),
    replace(plainWorkspace, (world) => new SlopeWorkspace(world)),
    replace(plainMover, (world) => new Walker(world)),
    replace(plainCandidates, (world) => new SlopeCandidates(world)),
  ],
);
