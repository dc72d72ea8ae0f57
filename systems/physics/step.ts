import { defineSystem, type World } from "tickloom";
import { Physics, RigidBody } from "tickloom/components/physics";
import { BodySync } from "./bodies.ts";
import { JointLoads } from "./breaking.ts";
import { moveCharacters } from "./characters.ts";
import { SETTINGS } from "./fields.ts";
import { giveJoints } from "./joints.ts";
import { giveShapes } from "./shapes.ts";
import { Space } from "./space.ts";
import { PhysicsState, type State } from "./state.ts";

/** Brings Rapier up to date with the components, steps it, and writes back what happened. */
export const stepPhysics = defineSystem({
  name: "stepPhysics",
  run(world) {
    const state = world.part(PhysicsState);
    try {
      step(world, state);
    } catch (thrown) {
      // Rapier has had only a part of this tick. If the run goes on, it starts from the components.
      state.space?.free();
      state.space = undefined;
      throw thrown;
    }
  },
});

function step(world: World, state: State): void {
  const space = giveSettings(world, state);
  const { contacts } = state;
  const bodies = new BodySync(world, space);
  bodies.give();
  giveShapes(world, space);
  giveJoints(world, space);
  contacts.dropDespawned(world, space);

  // Rapier takes the substeps itself, unless joints must be weighed after each of them.
  const { solver } = space;
  const { substeps, iterations } = world.resource(Physics);
  const loads = new JointLoads(world, space);
  const steps = loads.isEmpty ? 1 : substeps;
  solver.timestep = world.deltaTime / steps;
  solver.numSolverIterations = substeps / steps;
  solver.numInternalPgsIterations = iterations;
  for (let left = steps; left > 0; left--) {
    bodies.glide(1 / left);
    space.step();
    contacts.note(world, space);
    if (!loads.isEmpty) loads.measure();
  }
  space.retired.clear();

  moveCharacters(world, space);
  bodies.take();
  contacts.report(world);
  loads.breakOverloaded();
}

function giveSettings(world: World, state: State): Space {
  const problem = SETTINGS.problem(SETTINGS.columnsIn(world), 0);
  if (problem) throw new Error(problem);
  const { unitsPerMetre, gravityX, gravityY } = world.resource(Physics);
  if (state.space?.scale !== unitsPerMetre) {
    state.space?.free();
    state.space = new Space(unitsPerMetre);
    state.contacts.recount();
  } else if (
    state.space.solver.gravity.x !== gravityX ||
    state.space.solver.gravity.y !== gravityY
  ) {
    for (const id of world.query(RigidBody)) world.columns(RigidBody).asleep[id] = 0;
  }
  state.space.solver.gravity = { x: gravityX, y: gravityY };
  return state.space;
}
