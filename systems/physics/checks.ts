import { type Component, defineCheck, type World } from "tickloom";
import { Character, Joint, PhysicsShape, RigidBody } from "tickloom/components/physics";
import { characterProblem } from "./characters.ts";
import { BODY, JOINT, SHAPE } from "./fields.ts";
import { scaleOf } from "./geometry.ts";
import { jointProblem } from "./joints.ts";
import type { Mirror } from "./mirror.ts";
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

function outOfRange(fields: Mirror, world: World, id: number): string | undefined {
  return fields.problem(fields.columnsIn(world), id);
}

/** By name, so that a game with physics downloads nothing of the collision plugin's. */
function twoMovers(world: World, id: number): string | undefined {
  const Body = world.scene.catalogue.components.get("Body");
  const hasCollision = world.scene.catalogue.plugins.some(({ name }) => name === "collision");
  if (!Body || !hasCollision || !world.has(id, Body)) return undefined;
  return "physics moves this entity, and its Body has the collision plugin move it too. Remove the Body.";
}

/** A tick tests in the same way whatever it is about to give to Rapier. */
export const checks = [
  checkEach(RigidBody, (world, id) => outOfRange(BODY, world, id) ?? twoMovers(world, id)),
  checkEach(
    PhysicsShape,
    (world, id) =>
      shapeProblem(world.read(id, PhysicsShape), scaleOf(world)) ?? outOfRange(SHAPE, world, id),
  ),
  checkEach(Joint, (world, id) => jointProblem(world, id) ?? outOfRange(JOINT, world, id)),
  checkEach(Character, (world, id) => characterProblem(world, id) ?? twoMovers(world, id)),
];
