import type { Column } from "../ecs/column.ts";
import type { Stored } from "../ecs/definitions.ts";
import { ARRAY_TYPES, type NumberArray, type NumberType } from "../ecs/fields.ts";
import type { MemoryNeeds } from "../ecs/memory.ts";
import type { Store } from "../ecs/store.ts";
import { maskBytes } from "../kernels/program.ts";
import type { Definitions } from "../runtime/definitions/system.ts";
import type { World } from "../runtime/world.ts";
import { arrayCapacityOf } from "./arrays.ts";
import { type Buffer, type ColumnBuffer, layoutOf, type System } from "./compiled.ts";
import type { Each } from "./each.ts";
import { found } from "./effects.ts";

/** The buffers of one compiled system: what they need, and their arrays in a world. */
export class BufferPlan {
  /** For the lists and prepared arrays of every world that runs without WebAssembly. */
  #arrays: Float64Array | undefined;

  constructor(
    private readonly each: Each,
    private readonly compiled: System,
  ) {}

  needs(scene: Definitions): MemoryNeeds {
    // One that the scene lacks is reported when the system runs.
    const buffers = this.compiled.buffers.filter(
      (buffer) => !("field" in buffer) || definitionIn(scene, buffer.owner)?.fields[buffer.field],
    );
    return {
      definitions: buffers.flatMap((buffer) =>
        buffer.kind === "column" ? (definitionIn(scene, buffer.owner) ?? []) : [],
      ),
      staysInBounds: true,
      scratchBytes: buffers.some(({ kind }) => kind === "arrays")
        ? bytesIn("f64", arrayCapacityOf(this.each))
        : 0,
      arrayBytes: (idLimit) => [
        maskBytes(idLimit),
        ...buffers
          .filter(({ kind }) => kind !== "column" && kind !== "arrays")
          .map((buffer) => bytesIn(...this.#shapeOf(buffer, scene, idLimit))),
      ],
    };
  }

  allocate(world: World, inWasm: boolean): NumberArray[] {
    return this.compiled.buffers.map((buffer) => {
      if ("field" in buffer) {
        const { data } = columnOf(world, buffer);
        if (buffer.kind === "column") return data;
      }
      const [type, length] = this.#shapeOf(buffer, world.scene.catalogue, world.idLimit);
      if (buffer.kind === "arrays") {
        if (inWasm) return world.state.memory.scratch(length);
        this.#arrays ??= new Float64Array(length);
        return this.#arrays;
      }
      const array = world.state.memory.array(type, bytesIn(type, length), inWasm);
      if (buffer.kind === "table") array.set(buffer.values);
      return array;
    });
  }

  #shapeOf(buffer: Buffer, scene: Definitions, idLimit: number): [NumberType, length: number] {
    switch (buffer.kind) {
      case "column":
      case "before": {
        const { type, length = 1 } = (definitionIn(scene, buffer.owner) as Stored).fields[
          buffer.field
        ];
        return [type, idLimit * length];
      }
      case "members":
        return ["i32", idLimit / 32];
      case "deferred":
        return ["i32", 1 + idLimit / 32];
      case "scratch":
        return [buffer.type, Math.ceil(idLimit * buffer.perId) + buffer.extra];
      case "table":
        return [buffer.type, buffer.values.length];
      case "uniforms":
        return ["f64", this.compiled.uniforms.length];
      case "arrays":
        return ["f64", arrayCapacityOf(this.each)];
    }
  }
}

function bytesIn(type: NumberType, length: number): number {
  return length * ARRAY_TYPES[type].BYTES_PER_ELEMENT;
}

function definitionIn({ components, resources }: Definitions, name: string): Stored | undefined {
  return components.get(name) ?? resources.get(name);
}

export function storeOf({ scene, state }: World, owner: string): Store {
  const { components, resources } = scene.catalogue;
  return state.store(resources.get(owner) ?? found(components, "component", owner));
}

export function columnOf(world: World, { owner, field, layout }: ColumnBuffer): Column {
  const column = storeOf(world, owner).column(field);
  if (layoutOf(column.field) === layout) return column;
  throw new Error(`It was compiled for another ${column.label} than this scene's. Build it again.`);
}
