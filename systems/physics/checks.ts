import { type Component, defineCheck, type World } from "tickloom";
import { Character, Joint, PhysicsShape } from "tickloom/components/physics";
import { characterProblem } from "./characters.ts";
import { scaleOf } from "./geometry.ts";
import { jointProblem } from "./joints.ts";
import { shapeProblem } from "./shape-problem.ts";

function checkEach(
  component: Component,
  problemOf: (world: World, id: number) => string | undefined,
) {
  return defineCheck(component, (world, places) => {
    // The entities of one entry share its place, and mostly its mistake.
    const reported = new Set<unknown>();
    for (const id of world.find(component)) {
      const problem = problemOf(world, id);
      if (!problem || reported.has(places.entity(id))) continue;
      reported.add(places.entity(id));
      places.entity(id).report(problem);
    }
  });
}

/** A tick makes the same tests of whatever is spawned or changed later. */
export const checks = [
  checkEach(PhysicsShape, (world, id) =>
    shapeProblem(world.read(id, PhysicsShape), scaleOf(world)),
  ),
  checkEach(Joint, jointProblem),
  checkEach(Character, characterProblem),
];
