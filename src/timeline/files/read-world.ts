import { Bitset } from "../../ecs/bitset.ts";
import { type Column, isList } from "../../ecs/column.ts";
import { Alive } from "../../ecs/core-components.ts";
import { overwriteState } from "../../ecs/overwrite.ts";
import { SERIAL_LIMIT } from "../../ecs/references.ts";
import type { Store } from "../../ecs/store.ts";
import { CORE_PARTS } from "../../runtime/state/core-parts.ts";
import { restoreParts } from "../../runtime/state/part.ts";
import { World, type WorldOptions } from "../../runtime/world.ts";
import type { Scene } from "../../scene/scene.ts";
import { placeColumn } from "./column-values.ts";
import { damaged } from "./container.ts";
import { Conversion } from "./conversion.ts";
import { readCoreParts } from "./read-core-parts.ts";
import type { SavedColumn, SavedState, SavedStore } from "./saved-state.ts";
import { readStateParts } from "./state-parts.ts";

/** Builds a new world from a stored one, matching components and fields by name. */
export class WorldReader {
  readonly #world: World;

  constructor(
    private readonly file: string,
    private readonly stored: SavedState,
    /** Gets a line for each thing that today's definitions have no place for. */
    private readonly unplaced: string[],
    scene: Scene,
    options: WorldOptions,
  ) {
    this.#world = new World(scene, options);
  }

  /** `amend` may change the entities and resources before any state part sees them. */
  read(amend?: (world: World) => void): World {
    const world = this.#world;
    const { state } = world;
    const { file, stored, unplaced } = this;
    try {
      overwriteState(state, () => {
        for (const store of stored.stores) this.#readStore(store);
        this.#checkEntities();
      });
      state.lastSerial = stored.lastSerial;
      amend?.(world);
      restoreParts(CORE_PARTS, world, readCoreParts(stored, world, unplaced));
      readStateParts(world, stored.stateParts, file, unplaced);
    } catch (error) {
      world.dispose();
      throw error;
    }
    return world;
  }

  #readStore({ name, kind, firstWord, endWord, words, ids, columns }: SavedStore): void {
    const { state, scene } = this.#world;
    if (endWord * 32 > state.ids.size) {
      throw damaged(this.file, `${name} has members beyond the scene's capacity.`);
    }
    const definition = scene.catalogue[kind === "resource" ? "resources" : "components"].get(name);
    if (!definition) {
      this.unplaced.push(`the ${kind} ${name}`);
      return;
    }
    const store = state.store(definition);
    store.members.words.set(words, firstWord);
    store.members.widen(firstWord, endWord);
    this.#readFields(store, ids, columns);
  }

  #readFields(store: Store, ids: Uint32Array, columns: readonly SavedColumn[]): void {
    const { name, fields: today } = store.definition;
    for (const column of store.columns) for (const id of ids) column.reset(id);
    // Fields that are gone are named first.
    const isKept = ({ field }: SavedColumn) => Number(Object.hasOwn(today, field.key));
    for (const saved of [...columns].sort((a, b) => isKept(a) - isKept(b))) {
      const { field } = saved;
      const conversion = Conversion.of(name, field, today, this.#world.state, this.unplaced);
      if (!conversion) continue;
      const column = store.column(field.key);
      const recode = this.#recoder(isList(column) ? column.element : column, saved, conversion);
      placeColumn(column, ids, saved, conversion, recode);
    }
  }

  /** From a stored code to today's, or to undefined if there is none. */
  #recoder(
    column: Column,
    { field: { kind, names }, elements }: SavedColumn,
    conversion: Conversion,
  ): (code: number) => number | undefined {
    const encode = (stored: unknown) => {
      const value = stored === undefined ? undefined : conversion.convert(stored);
      return value === undefined ? undefined : column.encode(value);
    };
    // A migration leaves values in place of codes.
    if (Array.isArray(elements)) return encode;
    if (kind === "number") return (code) => conversion.convert(code);
    const meanings = kind === "text" ? this.stored.strings : !conversion.isUnchanged && names;
    if (!meanings) return (code) => code;
    return (code) => (code in meanings ? encode(meanings[code]) : conversion.lose(code));
  }

  #checkEntities(): void {
    const { ids, alive, serials, stores } = this.#world.state;
    const usable = new Bitset(ids.size);
    for (const { start, end } of [ids.plain, ...ids.pools].flatMap(({ ranges }) => ranges)) {
      usable.addRange(start, end);
    }
    for (const { definition, members } of stores) {
      const allowed = definition === Alive ? usable : alive;
      if (
        definition.kind === "component" &&
        members.words.some((bits, at) => bits & ~allowed.words[at])
      ) {
        throw damaged(this.file, `${definition.name} belongs to an entity that cannot exist.`);
      }
    }
    if (alive.toIds().some((id) => serials[id] === 0 || serials[id] >= SERIAL_LIMIT)) {
      throw damaged(this.file, "an entity has no serial.");
    }
  }
}
