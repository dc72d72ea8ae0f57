import { Program } from "../kernels/program.ts";
import type { Definitions, System } from "../runtime/definitions/system.ts";
import { BufferPlan } from "./buffers.ts";
import { COMPILED_VERSION, type System as CompiledSystem } from "./compiled.ts";
import type { Each } from "./each.ts";
import { eachSystem } from "./each-system.ts";
import { type Build, CompiledRunner } from "./run-compiled.ts";

/** What the build turns a call of `defineEach` into. */
export function defineCompiledEach(each: Each, compiled: CompiledSystem): System {
  if (compiled.version !== COMPILED_VERSION) {
    throw new Error(`"${each.name}" was compiled for another version of Tickloom. Build it again.`);
  }
  const plan = new BufferPlan(each, compiled);
  const needs = (scene: Definitions) => plan.needs(scene);
  const build: Build = {
    each,
    compiled,
    plan,
    program: new Program(each.name, compiled.wasm),
    isListedIn: ({ scene }) =>
      Object.values(scene.catalogue.systems).some((listed) =>
        listed.some(({ memoryNeeds }) => memoryNeeds === needs),
      ),
  };
  return eachSystem(each, (world, effects) => new CompiledRunner(world, build, effects), needs);
}
