import { Bitset } from "../../ecs/bitset.ts";
import type { Column } from "../../ecs/column.ts";
import { Alive } from "../../ecs/core-components.ts";
import { ARRAY_TYPES, isWhole, type NumberArray, type NumberType } from "../../ecs/fields.ts";
import { overwriteState } from "../../ecs/overwrite.ts";
import { SERIAL_LIMIT } from "../../ecs/references.ts";
import { RESOURCE_ID, type Store } from "../../ecs/store.ts";
import { type Globals, loadGlobals } from "../../runtime/globals.ts";
import { frozenJson } from "../../runtime/json.ts";
import { World, type WorldOptions } from "../../runtime/world.ts";
import type { Scene } from "../../scene/scene.ts";
import { quote } from "../../text/suggest.ts";
import { damaged } from "./container.ts";
import type { StoredField, StoredPart, StoredWorld } from "./schemas.ts";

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
    const { parts, globals, lastSerial } = this.stored;
    if (new Set(parts.map(({ name }) => name)).size < parts.length) {
      throw damaged(this.file, "a component is stored twice.");
    }
    overwriteState(state, () => {
      for (const part of parts) this.#readPart(part);
      this.#checkEntities();
    });
    state.lastSerial = lastSerial;
    loadGlobals(world, frozenJson(globals, "A save") as Globals);
    this.#noteUnplacedGlobals();
    return world;
  }

  #noteUnplacedGlobals(): void {
    const { timers, lists = {} } = this.stored.globals;
    const { catalogue } = this.#world.scene;
    for (const event of new Set(timers.pending.map((timer) => timer.event))) {
      if (!catalogue.events.has(event)) this.unplaced.push(`timers of the event ${event}`);
    }
    for (const [name, values] of Object.entries(lists)) {
      const fields = catalogue.lists.get(name)?.fields ?? {};
      for (const key of Object.keys(values)) {
        if (!Object.hasOwn(fields, key)) this.unplaced.push(`the field ${name}.${key}`);
      }
    }
  }

  #readPart({ name, kind, firstWord, endWord, fields }: StoredPart): void {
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
    const { name } = store.definition;
    for (const { key } of fields) {
      if (!store.columns.some((column) => column.key === key))
        this.unplaced.push(`the field ${name}.${key}`);
    }
    for (const column of store.columns) {
      for (const id of ids) column.reset(id);
      const index = fields.findIndex(({ key }) => key === column.key);
      if (index === -1) continue;
      const { kind, width } = fields[index];
      if (kind !== column.field.shape.kind) {
        this.unplaced.push(`the field ${column.label}, which was of the kind ${kind}`);
        continue;
      }
      if (width > column.width)
        this.unplaced.push(`${column.label} past its first ${column.width}`);
      this.#scatter(column, ids, fields[index], values[index]);
    }
  }

  #scatter(column: Column, ids: Uint32Array, field: StoredField, values: NumberArray): void {
    const { data, label } = column;
    const recode = this.#recoder(column, field);
    const mayOverflow = field.type !== column.field.type && isWhole(column.field.type);
    const shared = Math.min(field.width, column.width);
    const lost = new Set<number>();
    ids.forEach((id, member) => {
      for (let element = 0; element < shared; element++) {
        const stored = values[member * field.width + element];
        const index = id * column.width + element;
        const initial = data[index];
        const code = recode(stored);
        data[index] = code ?? initial;
        if (code !== undefined && (!mayOverflow || data[index] === code)) continue;
        data[index] = initial;
        if (lost.size < MOST_LOST_VALUES) lost.add(stored);
      }
    });
    for (const code of lost)
      this.unplaced.push(`the value ${quote(field.names?.[code] ?? code)} of ${label}`);
  }

  /** From a stored code to today's, or to undefined if there is none. */
  #recoder(column: Column, { names = [] }: StoredField): (code: number) => number | undefined {
    const { shape } = column.field;
    const { state } = this.#world;
    if (shape.kind === "text") {
      const { strings } = this.stored;
      return (code) => (code in strings ? state.strings.codeOf(strings[code]) : undefined);
    }
    if (shape.kind !== "enum" && shape.kind !== "row") return (code) => code;
    const today = shape.kind === "enum" ? shape.names : [null, ...state.rowsOf(shape.table).names];
    const codes = new Map(today.map((name, code) => [name, code]));
    return (code) => codes.get(names[code]);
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

/** For each field; more would say nothing new. */
const MOST_LOST_VALUES = 8;
