import { Bitset } from "../../ecs/bitset.ts";
import type { Column } from "../../ecs/column.ts";
import { Alive } from "../../ecs/core-components.ts";
import { ARRAY_TYPES, type NumberArray, type NumberType } from "../../ecs/fields.ts";
import { overwriteState } from "../../ecs/overwrite.ts";
import { SERIAL_LIMIT } from "../../ecs/references.ts";
import { RESOURCE_ID, type Store } from "../../ecs/store.ts";
import { CORE_PARTS } from "../../runtime/state/core-parts.ts";
import { restoreParts } from "../../runtime/state/part.ts";
import { World, type WorldOptions } from "../../runtime/world.ts";
import type { Scene } from "../../scene/scene.ts";
import { damaged } from "./container.ts";
import { Conversion } from "./conversion.ts";
import { readCoreParts } from "./read-core-parts.ts";
import type { StoredField, StoredStore, StoredWorld } from "./schemas.ts";
import { readStateParts } from "./state-parts.ts";

/** Builds a new world from a stored one, matching components and fields by name. */
export class WorldReader {
  readonly #world: World;
  #offset = 0;

  constructor(
    private readonly file: string,
    private readonly stored: StoredWorld,
    private readonly binary: Uint8Array,
    /** Gets a line for each thing that today's definitions have no place for. */
    private readonly unplaced: string[],
    scene: Scene,
    options: WorldOptions,
  ) {
    this.#world = new World(scene, options);
  }

  read(): World {
    const world = this.#world;
    const { state } = world;
    const { parts, lastSerial } = this.stored;
    if (new Set(parts.map(({ name }) => name)).size < parts.length) {
      throw damaged(this.file, "a component is stored twice.");
    }
    overwriteState(state, () => {
      for (const part of parts) this.#readStore(part);
      this.#checkEntities();
    });
    state.lastSerial = lastSerial;
    const { file, stored, unplaced } = this;
    restoreParts(CORE_PARTS, world, readCoreParts(stored, world, unplaced));
    try {
      readStateParts(world, stored.stateParts ?? [], {
        file,
        unplaced,
        take: this.#take.bind(this),
      });
    } catch (error) {
      world.dispose();
      throw error;
    }
    return world;
  }

  #readStore({ name, kind, firstWord, endWord, fields }: StoredStore): void {
    const { state, scene } = this.#world;
    if (firstWord >= endWord || endWord * 32 > (kind === "resource" ? 32 : state.ids.size)) {
      throw damaged(this.file, `${name} has members beyond the scene's capacity.`);
    }
    const members = new Bitset(endWord * 32);
    members.words.set(this.#take("i32", endWord - firstWord), firstWord);
    members.widen(firstWord, endWord);
    const ids = members.toIds();
    if (kind === "resource" && (ids.length !== 1 || ids[0] !== RESOURCE_ID)) {
      throw damaged(this.file, `the resource ${name} is not stored once.`);
    }
    const values = fields.map(({ type, width }) => this.#take(type, ids.length * width));

    const definition = scene.catalogue[kind === "resource" ? "resources" : "components"].get(name);
    if (!definition) {
      this.unplaced.push(`the ${kind} ${name}`);
      return;
    }
    const store = state.store(definition);
    store.members.words.set(members.words);
    store.members.widen(firstWord, endWord);
    this.#readFields(store, ids, fields, values);
  }

  #readFields(store: Store, ids: Uint32Array, fields: StoredField[], values: NumberArray[]): void {
    const { name, fields: today } = store.definition;
    for (const column of store.columns) for (const id of ids) column.reset(id);
    // Fields that are gone are named first.
    const isKept = ([, { key }]: [number, StoredField]) => Number(Object.hasOwn(today, key));
    for (const [index, field] of [...fields.entries()].sort((a, b) => isKept(a) - isKept(b))) {
      const conversion = Conversion.of(name, field, today, this.#world.state, this.unplaced);
      if (!conversion) continue;
      const column = store.column(field.key);
      const recode = this.#recoder(column, field, conversion);
      ids.forEach((id, member) => {
        for (let element = 0; element < conversion.width; element++) {
          const code = recode(values[index][member * field.width + element]);
          if (code !== undefined) column.put(id * column.width + element, code);
        }
      });
    }
  }

  /** From a stored code to today's, or to undefined if there is none. */
  #recoder(
    column: Column,
    { kind, names }: StoredField,
    conversion: Conversion,
  ): (code: number) => number | undefined {
    if (kind === "number") return (code) => conversion.convert(code);
    const meanings = kind === "text" ? this.stored.strings : !conversion.isUnchanged && names;
    if (!meanings) return (code) => code;
    return (code) => {
      const value = code in meanings ? conversion.convert(meanings[code]) : conversion.lose(code);
      return value === undefined ? undefined : column.encode(value);
    };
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

  #take(type: NumberType, length: number): NumberArray {
    const Type = ARRAY_TYPES[type];
    const start = this.#offset;
    this.#offset += length * Type.BYTES_PER_ELEMENT;
    if (this.#offset > this.binary.length) throw damaged(this.file, "its columns end early.");
    // A copy, since the bytes need not be aligned for their type.
    return new Type(this.binary.slice(start, this.#offset).buffer);
  }
}
