import { Not } from "bitecs";
import type { Component, NoFields, Resource } from "../ecs/definitions.ts";
import { perWorld } from "../kernels/per-world.ts";
import { Program } from "../kernels/program.ts";
import { warn } from "../kernels/support.ts";
import type { System } from "../runtime/definitions/system.ts";
import type { List } from "../runtime/state/list.ts";
import { arrayCapacityOf } from "./arrays.ts";
import { BufferPlan } from "./buffers.ts";
import { COMPILED_VERSION, type System as CompiledSystem } from "./compiled.ts";
import type { Each, Named, Prepared } from "./each.ts";
import { Effects } from "./effects.ts";
import { type Build, CompiledRunner } from "./run-compiled.ts";
import { SourceRunner } from "./run-source.ts";

const NOTHING: Prepared = {};
const MOST_ARRAY_NUMBERS = 1 << 27;

/** A system written as one function for one entity, which the build compiles to SIMD. */
export function defineEach<
  Components extends Named<Component>,
  Resources extends Named<Resource> = NoFields,
  Lists extends Named<List> = NoFields,
  Given extends Prepared = NoFields,
>(each: Each<Components, Resources, Lists, Given>): System;
// The build adds the second argument.
export function defineEach(each: Each, output?: CompiledSystem): System {
  const { name, components, without = [], resources = {}, when, prepare } = each;
  const compiled = output?.version === COMPILED_VERSION ? output : undefined;
  check(each, compiled !== undefined);
  const terms = [...Object.values(components), ...without.map((component) => Not(component))];
  const build: Build | undefined = compiled && {
    each,
    compiled,
    plan: new BufferPlan(each, compiled),
    program: new Program(name, compiled.wasm),
    isListedIn: ({ scene }) =>
      Object.values(scene.catalogue.systems).some((listed) =>
        listed.some(({ memoryNeeds }) => memoryNeeds === system.memoryNeeds),
      ),
  };

  const instanceIn = perWorld((world) => {
    // Says so if the scene lacks one.
    for (const resource of Object.values(resources)) world.state.store(resource);
    const query = world.state.queries.find(terms);
    const effects = new Effects(world);
    const runner = build
      ? new CompiledRunner(world, build, effects)
      : new SourceRunner(world, each, effects);
    warn(world, runner.warning);
    return { query, effects, runner };
  });

  const system: System = {
    name,
    when,
    memoryNeeds: build && ((scene) => build.plan.needs(scene)),
    run(world) {
      world.demandWritable();
      const { query, effects, runner } = instanceIn(world);
      const prepared = prepare ? prepare(world) : NOTHING;
      const members = query.matches();
      if (members.isEmpty()) return;
      effects.clear();
      runner.run(members, prepared);
      effects.apply();
    },
    report(world) {
      const { query, runner } = instanceIn(world);
      return runner.report(query.matches());
    },
  };
  // A recording's fingerprint reads the source of a system's functions.
  return Object.assign(system, { prepare, perEntity: each.run });
}

function check(each: Each, isCompiled: boolean): void {
  const { name, components, resources = {}, lists = {}, precision = "f64" } = each;
  const refuse = (problem: string) => {
    throw new Error(`"${name}" ${problem}`);
  };
  if (typeof components !== "object" || Array.isArray(components)) {
    refuse("needs its components under keys, such as components: { position: Position }.");
  }
  const keys = [components, resources, lists].flatMap(Object.keys);
  const twice = keys.find((key, index) => keys.indexOf(key) < index);
  if (twice) refuse(`has two things under the key "${twice}". Rename one.`);
  const listed = Object.values(components);
  if (new Set(listed).size < listed.length) refuse("lists a component twice. Keep one key for it.");
  if (precision !== "f32" && precision !== "f64") refuse('takes a precision of "f32" or "f64".');
  if (precision === "f32" && !isCompiled) {
    refuse(
      `has the precision "f32", which needs the compiler. Run it with the tickloom command, or add Tickloom's plugin to Vite.`,
    );
  }
  const capacity = arrayCapacityOf(each);
  if (!Number.isInteger(capacity) || capacity < 1 || capacity > MOST_ARRAY_NUMBERS) {
    refuse(`takes an "arrayCapacity" from 1 to ${MOST_ARRAY_NUMBERS}, not ${capacity}.`);
  }
}
