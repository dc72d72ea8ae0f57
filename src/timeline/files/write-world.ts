import type { Column } from "../../ecs/column.ts";
import { ARRAY_TYPES, type NumberArray } from "../../ecs/fields.ts";
import type { EcsState } from "../../ecs/state.ts";
import { saveGlobals } from "../../runtime/globals.ts";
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
        fields: columns.map((column) => describe(column, state)),
      };
    });
  const stored = {
    scene: storeScene(world.scene),
    seed,
    globals: saveGlobals(world),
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

function describe({ key, field: { shape, type }, width }: Column, state: EcsState): StoredField {
  const field = { key, kind: shape.kind, type, width };
  if (shape.kind === "enum") return { ...field, names: [...shape.names] };
  if (shape.kind === "row") return { ...field, names: [null, ...state.rowsOf(shape.table).names] };
  return field;
}
