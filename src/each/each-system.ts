import type { Bitset } from "../ecs/bitset.ts";
import { perWorld } from "../kernels/per-world.ts";
import { warn } from "../kernels/support.ts";
import type { System, SystemReport } from "../runtime/definitions/system.ts";
import type { World } from "../runtime/world.ts";
import { arrayCapacityOf } from "./arrays.ts";
import { type Each, type Prepared, termsOf } from "./each.ts";
import { Effects } from "./effects.ts";

const NOTHING: Prepared = {};
const MOST_ARRAY_NUMBERS = 1 << 27;

/** One body of a per-entity system, in one world. */
export interface Runner {
  readonly warning: string | undefined;
  run(members: Bitset, prepared: Prepared): void;
  report(members: Bitset): SystemReport;
}

/** What a per-entity system does, whether or not it has been compiled. */
export function eachSystem(
  each: Each,
  runnerIn: (world: World, effects: Effects) => Runner,
  memoryNeeds?: System["memoryNeeds"],
): System {
  check(each);
  const { name, resources = {}, neighbours, when, prepare } = each;
  const terms = termsOf(each, neighbours?.at);

  const instanceIn = perWorld((world) => {
    // Says so if the scene lacks one.
    for (const resource of Object.values(resources)) world.state.store(resource);
    const query = world.state.queries.find(terms);
    const effects = new Effects(world);
    const runner = runnerIn(world, effects);
    warn(world, runner.warning);
    return { query, effects, runner };
  });

  const system: System = {
    name,
    when,
    memoryNeeds,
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
  return Object.assign(system, { prepare, perEntity: each.run, within: neighbours?.within });
}

function check(each: Each): void {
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
  const capacity = arrayCapacityOf(each);
  if (!Number.isInteger(capacity) || capacity < 1 || capacity > MOST_ARRAY_NUMBERS) {
    refuse(`takes an "arrayCapacity" from 1 to ${MOST_ARRAY_NUMBERS}, not ${capacity}.`);
  }
}
