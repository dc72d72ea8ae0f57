import type { World } from "../world.ts";
import type { StateData } from "./state-data.ts";
import type { StatePart } from "./state-part.ts";

/** How an object that only the eye depends on is made and rewound. */
export interface TransientPartOptions<State, Saved> {
  readonly name: string;
  create(world: World): State;
  /** A snapshot keeps the result as it is, so it may share whatever never changes. */
  save(state: State): Saved;
  /** Leaves `saved` unchanged, since it may be restored again. */
  restore(state: State, saved: Saved): void;
  /** Roughly what `saved` takes, for a history's budget. */
  byteLength(saved: Saved): number;
}

/** For a plugin's `stateParts`: state for the eye that is rewound, but neither hashed nor put in files. */
export function defineTransientPart<State, Saved>(
  options: TransientPartOptions<State, Saved>,
): StatePart<State> {
  const states = new WeakMap<World, State>();
  const stateIn = (world: World) => {
    if (!states.has(world)) states.set(world, options.create(world));
    return states.get(world) as State;
  };
  // No file or hash sees what is saved, so it need not be plain data.
  return {
    kind: "statePart",
    name: options.name,
    version: 1,
    fields: {},
    presentation: true,
    isTransient: true,
    stateIn,
    save: (world) => options.save(stateIn(world)) as StateData,
    restore: (world, saved) => options.restore(stateIn(world), saved as Saved),
    hashed: () => undefined,
    byteLength: (saved) => options.byteLength(saved as Saved),
    read: undefined,
    dispose: (world) => states.delete(world),
  };
}
