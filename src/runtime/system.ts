import type { Stored } from "../ecs/definitions.ts";
import type { World } from "./world.ts";

/** One step of a tick. It keeps no state: whatever must last goes in the world. */
export interface System {
  readonly name: string;
  /** The system is skipped while this is false. */
  when?(world: World): boolean;
  run(world: World): void;
  /** @internal Set by a kernel: the definitions whose columns it needs in WebAssembly memory. */
  readonly kernelData?: readonly Stored[];
}

export function defineSystem(system: System): System {
  return system;
}
