import { Not } from "bitecs";
import type { Component, Resource } from "../ecs/definitions.ts";
import type { QueryTerm } from "../ecs/queries.ts";
import type { IdList } from "../ecs/world.ts";
import type { System } from "../runtime/definitions/system.ts";
import type { World } from "../runtime/world.ts";
import { linkKernel } from "./link-kernel.ts";
import { perWorld } from "./per-world.ts";
import { maskBytes, Program } from "./program.ts";
import { simdWarning, warn } from "./support.ts";

/** One loop written twice: in WebAssembly for speed, and in TypeScript for reading. */
export interface Kernel {
  /** The name of its system, in errors and in the profiler. */
  readonly name: string;
  /** From `import wasm from "./name.as.ts?kernel"`. It exports `run(members, start, end)`. */
  readonly wasm: Uint8Array<ArrayBuffer>;
  /** Its members are the enabled entities with all of these, whose columns it may import. */
  readonly components: readonly Component[];
  /** An entity with any of these is not a member. */
  readonly without?: readonly Component[];
  /** Those whose fields it may import. */
  readonly resources?: readonly Resource[];
  /** For a kernel that sums into a resource, or reads what it writes for other entities. */
  readonly oneThread?: boolean;
  /** It runs only in the ticks in which this holds. */
  when?(world: World): boolean;
  /** Gives the same bits as `wasm`. It runs on the scalar backend, and where SIMD is missing. */
  twin(world: World, members: IdList): void;
}

/** A system that runs as WebAssembly SIMD, directly on the world's columns. */
export function defineKernel(kernel: Kernel): System {
  const {
    name,
    wasm,
    components,
    without = [],
    resources = [],
    oneThread = false,
    when,
    twin,
  } = kernel;
  if (!(wasm instanceof Uint8Array)) {
    throw new Error(
      `Kernel "${name}": "wasm" must be a module's bytes. Import them from "./file.as.ts?kernel".`,
    );
  }
  const terms: QueryTerm[] = [...components, ...without.map((component) => Not(component))];
  const definitions = [...components, ...resources];
  const program = new Program(name, wasm, oneThread);

  const instanceIn = perWorld((world) => {
    const warning = simdWarning(world);
    const isSimd = world.backend === "simd" && warning === undefined;
    warn(world, warning);
    const linked = isSimd ? linkKernel(world, program, definitions) : undefined;
    return { query: world.state.queries.find(terms), linked, warning };
  });

  return {
    name,
    when,
    memoryNeeds: () => ({ definitions, arrayBytes: (idLimit) => [maskBytes(idLimit)] }),
    run(world) {
      world.demandWritable();
      const { query, linked } = instanceIn(world);
      if (!linked) return twin(world, query.ids(world.state.turn));
      const members = query.matches();
      if (!members.isEmpty()) linked.run(members);
    },
    report(world) {
      const { query, linked, warning } = instanceIn(world);
      if (!linked) return { body: "scalar", warning, lanes: [1], threads: 1, serial: [] };
      const threads = program.threadsFor(world, query.matches());
      return { body: "simd", lanes: [], threads, serial: [] };
    },
  };
}
