import { type Expansion, type Place, unknownName } from "tickloom";
import type { Layout } from "tickloom/systems/grid";
import type { Described, GameMap, Group, MapObject, ObjectId, Point } from "../model.ts";
import type { Compromise, MapFormat, Settings } from "../options.ts";
import { Cells } from "../projection.ts";

export type Values = Record<string, unknown>;
/** As a scene writes them: values by the name of their component. */
export type Components = Record<string, Values>;

/** What a plugin asks of the converter, beside the map. */
export interface Job {
  readonly format: MapFormat;
  readonly settings: Settings;
  /** Starts the names of the map's rows and layers. */
  readonly name: string;
  /** Starts the names of frames, for maps that share their tilesets. By default `name`. */
  readonly artName?: string;
  /** The names that no object may have as they are. By default, those of the scene's entities so far. */
  readonly takenNames?: ReadonlySet<string>;
  /** Hears what the settings let through. */
  readonly note: (compromise: Compromise) => void;
}

/** The prefabs that readers add for their pools. */
const POOL = /^\w+\/(tile|collider)$/;

/** What the parts of one map's conversion share. */
export class Conversion implements Job {
  readonly format: MapFormat;
  readonly settings: Settings;
  readonly name: string;
  readonly artName: string;
  readonly note: Job["note"];
  /** The groups that have an entity so far. */
  readonly groupNames = new Map<Group, string>();
  /** Whether a collider so far has a `Slope`. */
  needsSlopes = false;
  /** Whether a collider so far is `Pinned`. */
  needsPins = false;
  /** Set if the map is a grid. */
  layout: Layout | undefined;
  /** Whether plain tiles are scenery instead of entities. */
  hasScenery = false;
  readonly cells: Cells;
  readonly #prefabs: Set<string>;
  readonly #refusedClasses = new Set<string>();
  readonly #objects = new Map<ObjectId, MapObject>();
  readonly #names = new Map<MapObject, string>();
  /** By an object's own name, its entity's where that differs. */
  readonly #renamed = new Map<string, string>();
  readonly #taken = new Map<string, number>();
  readonly #dataRows = new Map<string, string>();

  constructor(
    readonly scene: Expansion,
    readonly map: GameMap,
    job: Job,
  ) {
    this.format = job.format;
    this.settings = job.settings;
    this.name = job.name;
    this.artName = job.artName ?? job.name;
    this.note = job.note;
    this.cells = new Cells(map);
    this.#prefabs = new Set(scene.prefabNames());
    const objects = map.layers.flatMap((layer) => (layer.kind === "objects" ? layer.objects : []));
    const uses = new Map<string, number>();
    for (const { name } of objects) uses.set(name, (uses.get(name) ?? 0) + 1);
    const elsewhere = job.takenNames ?? new Set(scene.entityNames());
    for (const object of objects) {
      const { id, name } = object;
      if (id !== 0) this.#objects.set(id, object);
      if (name === "" || uses.get(name) !== 1) continue;
      if (elsewhere.has(name)) this.#renamed.set(name, this.freshName(name));
      this.#names.set(object, this.entityName(name));
    }
  }

  uses(plugin: string): boolean {
    return this.scene.catalogue.plugins.some(({ name }) => name === plugin);
  }

  /** A point of the map as a Position. */
  position({ x, y }: Point): Point {
    const { left, top, scale } = this.settings;
    return { x: left + x * scale, y: top - y * scale };
  }

  /** A step on the map as one in the world. Adding to 0 keeps -0 out of scene data. */
  offset({ x, y }: Point): Point {
    return { x: 0 + x * this.settings.scale, y: 0 - y * this.settings.scale };
  }

  length(pixels: number): number {
    return pixels * this.settings.scale;
  }

  /** The prefab that a class names. With `"unknown": "keep"`, a missing one is added, empty. */
  prefabOf({ class: name, place }: Described): string | undefined {
    if (name === "" || this.#refusedClasses.has(name)) return undefined;
    if (this.#prefabs.has(name)) return name;
    if (this.settings.unknown === "keep") {
      this.note({ kind: "class", name });
      return this.emptyPrefab(name, place);
    }
    this.#refusedClasses.add(name);
    const choices = [...this.#prefabs].filter((prefab) => !POOL.test(prefab));
    const row = `${JSON.stringify(name)}: { "components": {} }`;
    return place.report(
      `a class names a prefab: ${unknownName("prefab", name, choices)} You can add ${row} to the scene's "prefabs", or write "unknown": "keep" beside "${this.format.fileOption}".`,
    );
  }

  /** For a class that may be only a label, as that of a group or a collision shape. */
  optionalPrefab({ class: name }: Described): string | undefined {
    return this.#prefabs.has(name) ? name : undefined;
  }

  /** The entity that a name means in this map, whose own objects come before any others. */
  entityName(written: string): string {
    return this.#renamed.get(written) ?? written;
  }

  emptyPrefab(name: string, from?: Place): string {
    if (!this.#prefabs.has(name)) this.scene.addPrefab(name, {}, from);
    this.#prefabs.add(name);
    return name;
  }

  /** The name that an object has so far: its own if no other shares that, or one from `demandName`. */
  nameOf(object: MapObject): string | undefined {
    return this.#names.get(object);
  }

  demandName(object: MapObject): string {
    const name = this.#names.get(object) ?? this.freshName(`object ${object.id}`);
    this.#names.set(object, name);
    return name;
  }

  /** The name of the entity that an object property points to. */
  reference(id: ObjectId, place: Place): string | null {
    const target = this.#objects.get(id);
    if (target) return this.demandName(target);
    if (id === 0) return null;
    if (this.settings.unknown === "keep") this.note({ kind: "property", name: `object ${id}` });
    else place.report(`the map has no object ${id}. Point this property at another.`);
    return null;
  }

  /** `map/wanted`, then `map/wanted#2` and so on. */
  freshName(wanted: string): string {
    const uses = (this.#taken.get(wanted) ?? 0) + 1;
    this.#taken.set(wanted, uses);
    return `${this.name}/${wanted}${uses === 1 ? "" : `#${uses}`}`;
  }

  /** The row of the format's table that holds these, or null if there is nothing to hold. `others` are its further keys. */
  dataRow(properties: Values, others: Values = {}): string | null {
    if (Object.keys({ ...properties, ...others }).length === 0) return null;
    const row = { properties, ...others };
    const key = JSON.stringify(row);
    const name = this.#dataRows.get(key) ?? `${this.name}/${this.#dataRows.size + 1}`;
    this.#dataRows.set(key, name);
    this.scene.addRow(this.format.data, name, row);
    return name;
  }
}

/** Fields merge one by one, and later ones win. */
export function mergeComponents(...sets: readonly (Components | undefined)[]): Components {
  const merged: Components = {};
  for (const set of sets) {
    for (const [name, values] of Object.entries(set ?? {}))
      merged[name] = { ...merged[name], ...values };
  }
  return merged;
}
