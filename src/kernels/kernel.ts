import { Not } from "bitecs";
import type { Component, Resource } from "../ecs/definitions.ts";
import type { QueryTerm } from "../ecs/queries.ts";
import type { IdList } from "../ecs/world.ts";
import type { System } from "../runtime/system.ts";
import type { World } from "../runtime/world.ts";
import { KernelInstance } from "./instance.ts";
import { canRunSimd } from "./support.ts";

/** One loop written twice: in WebAssembly for speed, and in TypeScript for reading. */
export interface Kernel {
  readonly name: string;
  /** From `import wasm from "./name.as.ts?kernel"`. It exports `run(members, start, end)`. */
  readonly wasm: Uint8Array<ArrayBuffer>;
  /** Its members are the enabled entities with all of these, whose columns it may import. */
  readonly components: readonly Component[];
  /** An entity with any of these is not a member. */
  readonly without?: readonly Component[];
  readonly resources?: readonly Resource[];
  /** For a kernel that sums into a resource, or reads what it writes for other entities. */
  readonly oneThread?: boolean;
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
  const kernelData = [...components, ...resources];
  // Not a `world.cache`: a restore drops those, and a world has room for one mask per kernel.
  const instances = new WeakMap<World, KernelInstance>();
  let unshared: WebAssembly.Module | undefined;
  let shared: WebAssembly.Module | undefined;

  function moduleFor({ crew }: World): WebAssembly.Module {
    if (crew) shared ??= crew.compile(wasm);
    else unshared ??= new WebAssembly.Module(wasm);
    return (crew ? shared : unshared) as WebAssembly.Module;
  }

  function instanceIn(world: World): KernelInstance {
    let instance = instances.get(world);
    if (!instance) {
      const compiled = {
        name,
        module: moduleFor(world),
        terms,
        definitions: kernelData,
        oneThread,
      };
      instance = new KernelInstance(world, compiled);
      instances.set(world, instance);
    }
    return instance;
  }

  return {
    name,
    when,
    kernelData,
    run(world) {
      world.demandWritable();
      if (world.backend === "simd" && canRunSimd()) instanceIn(world).run();
      else twin(world, world.state.queries.find(terms).ids(world.state.turn));
    },
  };
}
