import type { Catalogue } from "../runtime/definitions/catalogue.ts";
import { unknownInScene } from "../text/suggest.ts";
import type { Document } from "./documents.ts";
import { EntryList } from "./entry-list.ts";
import { SCENE_KEYS, SETTINGS } from "./format.ts";
import type { Parsed, Place } from "./problems.ts";

/** Unchecked data, with the place to report its problems at. */
export interface Placed {
  readonly value: unknown;
  readonly place: Place;
}

/** A scene's files merged into one. A later file's settings, prefabs and rows replace earlier ones. */
export class Draft {
  settings: Parsed<typeof SETTINGS> = {};
  /** A resource's fields merge one by one, so each file's share is kept. */
  readonly resources: [name: string, values: Placed][] = [];
  readonly tables = new Map<string, Map<string, Placed>>();
  readonly prefabs = new Map<string, Placed>();
  readonly entities = new EntryList();
  readonly fragments = new Set<string>();

  constructor(
    /** A scene key may add a plugin to it. */
    public catalogue: Catalogue,
    /** The top of the scene's own file. */
    readonly root: Place,
    readonly fragment?: string,
  ) {}

  /** Takes in all of a document but its plugins' scene keys. */
  absorb({ place, keys }: Document): void {
    const { tables, sceneKeys } = this.catalogue;
    const topLevel = [...tables.values()].filter((table) => table.topLevel).map(({ name }) => name);
    const known = [...SCENE_KEYS, ...topLevel, ...sceneKeys.keys()];
    for (const [key, value] of place.entries(keys)) {
      // A plugin may have had a key named "players" before the engine did.
      const isTaken = key === "players" && (topLevel.includes(key) || sceneKeys.has(key));
      if (Object.hasOwn(SETTINGS, key) && !isTaken) {
        this.settings = { ...this.settings, ...place.parseEach(SETTINGS, { [key]: value }) };
      } else if (topLevel.includes(key)) this.#absorbRows(key, value, place.at(key));
      else if (tables.has(key) && !known.includes(key)) {
        place.at(key).reportKey(`"${key}" is a table. Write it inside "tables".`);
      } else if (!known.includes(key)) place.at(key).reportKey(unknownInScene("key", key, known));
    }
    for (const [name, rows] of placedEntries(place.at("tables"), keys.tables)) {
      if (tables.has(name)) this.#absorbRows(name, rows.value, rows.place);
      else rows.place.reportKey(unknownInScene("table", name, tables.keys()));
    }
    for (const resource of placedEntries(place.at("resources"), keys.resources)) {
      this.resources.push(resource);
    }
    for (const [name, prefab] of placedEntries(place.at("prefabs"), keys.prefabs)) {
      this.prefabs.set(name, prefab);
    }
    const list = place.at("entities");
    this.entities.addList(list.items(keys.entities), list);
  }

  rowsOf(table: string): Map<string, Placed> {
    const rows = this.tables.get(table) ?? new Map<string, Placed>();
    this.tables.set(table, rows);
    return rows;
  }

  #absorbRows(table: string, rows: unknown, place: Place): void {
    for (const [name, row] of placedEntries(place, rows)) this.rowsOf(table).set(name, row);
  }
}

function placedEntries(place: Place, object: unknown): [string, Placed][] {
  return place.entries(object).map(([key, value]) => [key, { value, place: place.at(key) }]);
}
