import type { Fields } from "../../ecs/fields.ts";
import { CORE_PARTS } from "../../runtime/state/core-parts.ts";
import type { World } from "../../runtime/world.ts";
import { bytesOf, demandBetweenTicks } from "../snapshot.ts";
import { packColumn } from "./column-values.ts";
import { describeField, describeFields } from "./describe-fields.ts";
import type { StoredWorld } from "./schemas.ts";
import { writeStateParts } from "./state-parts.ts";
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
      for (const column of columns) binary.push(...packColumn(column, ids));
      return {
        name,
        kind,
        firstWord,
        endWord,
        fields: columns.map(({ key, field }) => describeField(key, field, state)),
      };
    });
  const stateParts = writeStateParts(world, binary);
  const coreParts = CORE_PARTS.map((part) => [part.name, part.save(world)]);
  const globals: StoredWorld["globals"] = Object.fromEntries(coreParts);
  const { lists, events } = world.scene.catalogue;
  const timed = new Set(globals.timers.pending.map(({ event }) => event));
  const describe = ({ name, fields }: { name: string; fields: Fields }) => ({
    name,
    fields: describeFields(fields, state),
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
    stateParts: stateParts.length > 0 ? stateParts : undefined,
  } as StoredWorld;
  return { stored, binary };
}

/** A seed as its generator takes it, which any reader of files does too. */
export function storeSeed(seed: number | undefined): number | undefined {
  return seed === undefined ? undefined : seed >>> 0;
}
