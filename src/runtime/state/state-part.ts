import { checkDefaults, type PresentationOption } from "../../ecs/definitions.ts";
import type { Fields } from "../../ecs/fields.ts";
import { quote, warnOfMisspelling } from "../../text/suggest.ts";
import type { World } from "../world.ts";
import { byteLengthOf, copyData, differenceIn, type StateData } from "./state-data.ts";

/** How a plugin's own object is made, saved and restored. */
export interface StatePartOptions<State, Saved extends StateData> extends PresentationOption {
  readonly name: string;
  /** Raise it when `Saved` changes its shape or meaning, and give a `read`. It starts at 1. */
  readonly version?: number;
  /** For a part that holds values of fields: files then describe them, for `file.convert`. */
  readonly fields?: Fields;
  /** The empty state. It is made at first use, so it may depend on the scene but not on the tick. */
  create(world: World): State;
  /** All that can affect a later tick. The engine copies it, so it may hold the live arrays. */
  save(state: State, world: World): Saved;
  /** The entities are in place already. `saved` is a copy, which the state may keep. */
  restore(state: State, saved: Saved, world: World): void;
  /** What to hash in place of what `save` gives, if equal states can be saved differently. */
  hash?(state: State, world: World): StateData;
  /** From what a file of this or an older version holds, to what `restore` takes. */
  read?(stored: unknown, file: StatePartFile): Saved;
  /** Frees what the garbage collector cannot, such as WebAssembly's memory. */
  dispose?(state: State): void;
}

/** What a state part's `read` knows of the file that is being opened. */
export interface StatePartFile {
  /** The part's version when the file was written. */
  readonly version: number;
  /** The new world, whose entities have their stored ids and have been converted already. */
  readonly world: World;
  /** One stored value of one of the part's `fields`, as the field is today, or else its default. */
  convert<Value>(key: string, value: Value): Value;
  /** Names something that has no place today, for the save's `unplaced`. */
  unplaced(line: string): void;
}

/** World state that a plugin keeps in an object of its own. `world.part` gives the object. */
export interface StatePart<State = unknown> extends PresentationOption {
  readonly kind: "statePart";
  readonly name: string;
  readonly version: number;
  /** Carries the type of the object; never set. */
  readonly state?: State;
  /** @internal */
  readonly fields: Fields;
  /** @internal Set if snapshots hold it and files do not. */
  readonly isTransient?: boolean;
  /** @internal The object of this world, made at first use. */
  stateIn(world: World): State;
  /** @internal Undefined while the part is unused or empty. */
  save(world: World): StateData | undefined;
  /** @internal */
  restore(world: World, saved: StateData | undefined): void;
  /** @internal What the hash covers. Undefined while the part is unused or empty. */
  hashed(world: World): StateData | undefined;
  /** @internal */
  byteLength(saved: StateData | undefined): number;
  /** @internal */
  readonly read: ((stored: unknown, file: StatePartFile) => StateData) | undefined;
  /** @internal */
  dispose(world: World): void;
}

/** One world's object, and what it gave while it was empty. */
interface Held<State> {
  readonly state: State;
  readonly emptySaved: StateData;
  readonly emptyHashed: StateData;
}

const KEYS = [
  "name",
  "version",
  "fields",
  "presentation",
  "create",
  "save",
  "restore",
  "hash",
  "read",
  "dispose",
];

/** For a plugin's `stateParts`: state that fits no column, and is rewound, hashed and saved all the same. */
export function defineStatePart<State, Saved extends StateData>(
  options: StatePartOptions<State, Saved>,
): StatePart<State> {
  const { name, version = 1, fields = {}, presentation = false } = options;
  const label = `The state part "${name}"`;
  checkOptions(label, options);
  checkDefaults(name, fields);
  const heldBy = new WeakMap<World, Held<State>>();
  const saved = (state: State, world: World) => copyData(options.save(state, world), label);
  const hashed = (state: State, world: World) => {
    if (presentation) return null;
    return options.hash ? copyData(options.hash(state, world), label) : saved(state, world);
  };

  const find = (world: World) => {
    if (!world.isDisposed) return heldBy.get(world);
    throw new Error(
      `${label} is gone, since its world was replaced or disposed of. Take engine.world anew each time.`,
    );
  };
  const hold = (world: World) => {
    const reason = `${label} only reads the world in "create". Make the change in a setup system.`;
    const state = world.readOnly(reason, () => options.create(world));
    const held = { state, emptySaved: saved(state, world), emptyHashed: hashed(state, world) };
    heldBy.set(world, held);
    return held;
  };

  return {
    kind: "statePart",
    name,
    version,
    fields,
    presentation,
    stateIn: (world) => (find(world) ?? hold(world)).state,
    save(world) {
      const held = find(world);
      return held && unlessSame(saved(held.state, world), held.emptySaved);
    },
    restore(world, data) {
      const held = find(world) ?? (data === undefined ? undefined : hold(world));
      if (!held) return;
      const copy = copyData(data === undefined ? held.emptySaved : data, label);
      options.restore(held.state, copy as Saved, world);
    },
    hashed(world) {
      const held = find(world);
      return held && unlessSame(hashed(held.state, world), held.emptyHashed);
    },
    byteLength: (data) => (data === undefined ? 0 : byteLengthOf(data)),
    read: options.read?.bind(options),
    dispose(world) {
      const held = heldBy.get(world);
      heldBy.delete(world);
      if (held) options.dispose?.(held.state);
    },
  };
}

function unlessSame(data: StateData, empty: StateData): StateData | undefined {
  return differenceIn(data, empty) ? data : undefined;
}

function checkOptions(label: string, options: StatePartOptions<unknown, StateData>): void {
  warnOfMisspelling(label, options, KEYS);
  const { version = 1 } = options;
  if (!Number.isSafeInteger(version) || version < 1) {
    throw new Error(`${label}: a version is a whole number from 1 up, not ${quote(version)}.`);
  }
  for (const key of ["create", "save", "restore"] as const) {
    if (typeof options[key] !== "function") throw new Error(`${label} needs a function "${key}".`);
  }
}
