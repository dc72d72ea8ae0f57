import { isList } from "../ecs/column.ts";
import type { Stored } from "../ecs/definitions.ts";
import type { World } from "../runtime/world.ts";
import { unknownName } from "../text/suggest.ts";
import type { LinkedProgram, Program } from "./program.ts";

/** Imports are matched by name alone, since AssemblyScript names their module after the file. */
export function linkKernel(
  world: World,
  program: Program,
  definitions: readonly Stored[],
): LinkedProgram {
  const { name } = program;
  const offered = offeredBy(world, name, definitions);
  const imports: WebAssembly.Imports = {};
  for (const wanted of WebAssembly.Module.imports(program.moduleFor(world))) {
    const value = offered.get(wanted.name);
    if (value === undefined) {
      throw new Error(`Kernel "${name}": ${unknownName("import", wanted.name, offered.keys())}`);
    }
    imports[wanted.module] = { ...imports[wanted.module], [wanted.name]: value };
  }
  // Nothing tells which of its columns a kernel writes.
  for (const definition of definitions) world.state.store(definition).isLent = true;
  return program.link(world, imports);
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
    // A list's elements lie outside the memory.
    ...columns
      .filter((column) => !isList(column))
      .map(({ label, data }) => [label, data.byteOffset] as const),
  ]);
}
