import type { Stored } from "../ecs/definitions.ts";
import type { QueryTerm } from "../ecs/queries.ts";
import type { Query } from "../ecs/query.ts";
import type { World } from "../runtime/world.ts";
import { unknownName } from "../text/suggest.ts";
import type { KernelEntry } from "./threads.ts";

export interface CompiledKernel {
  readonly name: string;
  readonly module: WebAssembly.Module;
  readonly terms: readonly QueryTerm[];
  readonly definitions: readonly Stored[];
  readonly oneThread: boolean;
}

/** A kernel's WebAssembly, linked to the columns of one world. */
export class KernelInstance {
  readonly #entry: KernelEntry;
  readonly #query: Query;
  /** A copy of the query's matches where WebAssembly can read it. */
  readonly #mask: Int32Array;
  #maskVersion = -1;

  constructor(world: World, kernel: CompiledKernel) {
    const { name, module, oneThread } = kernel;
    const imports = importsOf(world, kernel);
    const run = new WebAssembly.Instance(module, imports).exports.run as KernelEntry;
    if (typeof run !== "function") {
      throw new Error(`Kernel "${name}" must export a function run(members, start, end).`);
    }
    this.#entry = world.crew && !oneThread ? world.crew.share({ name, module, imports, run }) : run;
    this.#query = world.state.queries.find(kernel.terms);
    this.#mask = world.state.memory.mask();
  }

  run(): void {
    const matches = this.#query.matches();
    if (matches.isEmpty()) return;
    const { words, firstWord, endWord, version } = matches;
    const mask = this.#mask;
    if (version !== this.#maskVersion) {
      this.#maskVersion = version;
      for (let word = firstWord; word < endWord; word++) mask[word] = words[word];
    }
    this.#entry(mask.byteOffset, firstWord * 32, endWord * 32);
  }
}

/** Imports are matched by name alone, since AssemblyScript names their module after the file. */
function importsOf(
  world: World,
  { name, module, definitions }: CompiledKernel,
): WebAssembly.Imports {
  const offered = offeredBy(world, name, definitions);
  const imports: WebAssembly.Imports = {};
  for (const wanted of WebAssembly.Module.imports(module)) {
    const value = offered.get(wanted.name);
    if (value === undefined) {
      throw new Error(`Kernel "${name}": ${unknownName("import", wanted.name, offered.keys())}`);
    }
    imports[wanted.module] = { ...imports[wanted.module], [wanted.name]: value };
  }
  return imports;
}

/** The memory, `deltaTime`, and the address of each column by its label, such as `Position.x`. */
function offeredBy(world: World, name: string, definitions: readonly Stored[]) {
  const { wasm } = world.state.memory;
  const columns = definitions.flatMap((definition) => world.state.store(definition).columns);
  if (!wasm || columns.some(({ data }) => data.buffer !== wasm.buffer)) {
    throw new Error(`Kernel "${name}" must be listed as a system of one of this scene's plugins.`);
  }
  return new Map<string, WebAssembly.ImportValue>([
    ["memory", wasm],
    ["deltaTime", world.deltaTime],
    ...columns.map(({ label, data }) => [label, data.byteOffset] as const),
  ]);
}
