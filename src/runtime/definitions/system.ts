import type { PresentationOption, Stored } from "../../ecs/definitions.ts";
import type { MemoryNeeds } from "../../ecs/memory.ts";
import type { World } from "../world.ts";

/** One step of a tick. It keeps no state: whatever must last goes in the world. */
export interface System extends PresentationOption {
  readonly name: string;
  /** It may read presentation, as a tween of a light does. Those fields' values then count for the hash. */
  readonly readsPresentation?: boolean;
  /** The system is skipped while this is false. */
  when?(world: World): boolean;
  run(world: World): void;
  /** How a compiled system or a kernel runs in this world. Other systems have none. */
  report?(world: World): SystemReport;
  /** @internal What it needs in WebAssembly's memory. */
  memoryNeeds?(scene: Definitions): MemoryNeeds;
}

/** A scene's components and resources, by name. */
export type Definitions = Record<"components" | "resources", ReadonlyMap<string, Stored>>;

/** How a compiled system or a kernel runs in one world. */
export interface SystemReport {
  /** What runs: WebAssembly, the JavaScript that stands in for it, or the uncompiled function. */
  readonly body: "simd" | "scalar" | "source";
  /** Set if that is slower than what was asked for, with the reason. */
  readonly warning?: string;
  /** Entities in one instruction: 2 where arithmetic has 64 bits, 4 where it has 32. */
  readonly lanes: readonly number[];
  /** Absent for a kernel, which makes its own choice. */
  readonly precision?: "f32" | "f64";
  readonly threads: number;
  /** The parts that have run one lane at a time. */
  readonly serial: readonly {
    readonly file: string;
    readonly line: number;
    readonly what: string;
  }[];
}

/** For a plugin's phases: a function that runs once in each tick. */
export function defineSystem(system: System): System {
  return system;
}
