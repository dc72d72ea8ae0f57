import type { Column } from "../../ecs/column.ts";
import { ARRAY_TYPES, type Field, type Fields, type NumberArray } from "../../ecs/fields.ts";
import type { EcsState } from "../../ecs/state.ts";
import { saveGlobals } from "../../runtime/state/globals.ts";
import type { World } from "../../runtime/world.ts";
import { bytesOf, demandBetweenTicks } from "../snapshot.ts";
import type { StoredField, StoredWorld } from "./schemas.ts";
import { storeScene } from "./stored-scene.ts";

/** A world's live state under the names of its components and fields. */
export function writeWorld(world: World, seed: number | undefined) {
  demandBetweenTicks(world);
  const { state } = world;
  const binary: Uint8Array[] = [];
  const parts = state.stores
    .filter(({ members }) => !members.isEmpty())
    .sort((a, b) => (a.definition.name < b.definition.name ? -1 : 1))
    .map(({ definition: { name, kind }, members, columns }) => {
      const { firstWord, endWord } = members;
      const ids = members.toIds();
      binary.push(bytesOf(members.words, firstWord, endWord));
      for (const column of columns)
        binary.push(bytesOf(gather(column, ids), 0, ids.length * column.width));
      return {
        name,
        kind,
        firstWord,
        endWord,
        fields: columns.map(({ key, field }) => describeField(key, field, state)),
      };
    });
  const globals = saveGlobals(world);
  const { lists, events } = world.scene.catalogue;
  const timed = new Set(globals.timers.pending.map(({ event }) => event));
  const describe = ({ name, fields }: { name: string; fields: Fields }) => ({
    name,
    fields: Object.entries(fields).map(([key, field]) => describeField(key, field, state)),
  });
  const stored = {
    scene: storeScene(world.scene),
    seed: storeSeed(seed),
    globals,
    listFields: [...lists.values()].filter(({ name }) => globals.lists?.[name]).map(describe),
    eventFields: [...events.values()].filter(({ name }) => timed.has(name)).map(describe),
    lastSerial: state.lastSerial,
    strings: state.strings.list,
    parts,
  } as StoredWorld;
  return { stored, binary };
}

function gather({ data, width, field }: Column, ids: Uint32Array): NumberArray {
  const values = new ARRAY_TYPES[field.type](ids.length * width);
  let next = 0;
  for (const id of ids) {
    for (let index = id * width; index < (id + 1) * width; index++) values[next++] = data[index];
  }
  return values;
}

export function describeField(key: string, field: Field, state: EcsState): StoredField {
  const { shape, type, length: width = 1 } = field;
  const described = { key, kind: shape.kind, type, width };
  if (shape.kind === "enum") return { ...described, names: [...shape.names] };
  if (shape.kind !== "row") return described;
  // An event may name a table that the scene lacks.
  const rows = state.layout.tables.get(shape.table)?.names ?? [];
  return { ...described, names: [null, ...rows] };
}

/** A seed as its generator takes it, which any reader of files does too. */
export function storeSeed(seed: number | undefined): number | undefined {
  return seed === undefined ? undefined : seed >>> 0;
}
