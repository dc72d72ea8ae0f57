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

const SCALE = SETTINGS.bits(Physics, "unitsPerMetre");
const GRAVITY = SETTINGS.bits(Physics, "gravityX", "gravityY");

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
  const columns = SETTINGS.columnsIn(world);
  const problem = SETTINGS.problem(columns, 0);
  if (problem) throw new Error(problem);
  const changes = state.space ? SETTINGS.changes(columns, 0, state.space.settings) : SCALE;
  if (!state.space || changes & SCALE) {
    state.space?.free();
    state.space = new Space();
    state.contacts.recount();
  } else if (changes & GRAVITY) {
    for (const id of world.query(RigidBody)) world.columns(RigidBody).asleep[id] = 0;
  }
  const { gravityX, gravityY } = world.resource(Physics);
  state.space.solver.gravity = { x: gravityX, y: gravityY };
  SETTINGS.keep(columns, 0, state.space.settings);
  return state.space;
}
