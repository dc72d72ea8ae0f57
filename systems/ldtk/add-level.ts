import type { Expansion, Place } from "tickloom";
import {
  LdtkData,
  LdtkIntGrids,
  LdtkLevel,
  LdtkLevels,
  LdtkObject,
} from "tickloom/components/ldtk";
import * as z from "zod/mini";
import { convertMap, nameFor } from "../maps/convert-map.ts";
import { Files } from "../maps/files.ts";
import type { Compromise, MapFormat } from "../maps/options.ts";
import { type LdtkOptions, ldtkOptions } from "./options.ts";
import { findLevel, type Level, openProject } from "./read/project.ts";
import { readLevels } from "./read/read-levels.ts";
import { Reading } from "./read/reading.ts";

const LDTK: MapFormat = { name: "ldtk", fileOption: "project", record: LdtkObject, data: LdtkData };

/** Adds a level of an LDtk project, by itself, to a scene that is being read. `note` hears what the options let through. */
export function addLdtkLevel(
  scene: Expansion,
  options: LdtkOptions,
  note?: (compromise: Compromise) => void,
): Promise<void> {
  const entry = { from: scene.place, isFirst: true, hasOthers: false, note };
  return addLevel(scene, options, { ...entry, prefabs: scene.prefabNames() });
}

interface Entry {
  /** Where the options were written. */
  readonly from: Place;
  /** Of several, the first is the one that travellers leave, and that a fragment replaces. */
  readonly isFirst: boolean;
  /** Whether the scene can be read again with another of the project's levels. */
  readonly hasOthers: boolean;
  /** The scene's own, without the empty ones that earlier levels have added for what they keep. */
  readonly prefabs: readonly string[];
  readonly note?: (compromise: Compromise) => void;
}

export async function addLevel(
  scene: Expansion,
  options: LdtkOptions,
  { from, isFirst, hasOthers, prefabs, note = () => {} }: Entry,
): Promise<void> {
  const settings = z.parse(ldtkOptions, options);
  const file = scene.resolve(settings.project);
  const name = nameFor(scene, LDTK, settings.name, file.replace(/^.*\/|\.[^./]*$/g, ""));
  const files = new Files(scene);
  const project = await openProject(files, file);
  const level =
    isFirst && scene.fragment !== undefined
      ? findLevel(project, scene.fragment, undefined, from)
      : findLevel(project, settings.level, settings.world, from);
  const isBeside = ({ world, head }: Level) =>
    world === level.world && head.worldDepth === level.head.worldDepth;
  const levels = new Set(settings.together ? project.levels.filter(isBeside) : [level]);
  const reading = new Reading(files, project, settings, from, level, levels, prefabs);

  const { map, intGrids } = await readLevels(reading);
  await convertMap(scene, map, { format: LDTK, settings, name, note });
  for (const [index, { layer, row }] of intGrids.entries())
    scene.addRow(LdtkIntGrids, `${name}/${index + 1}`, row, layer.place);
  if (isFirst) listLevels(reading, hasOthers ? project.levels : [...levels]);
}

function listLevels(reading: Reading, listed: readonly Level[]): void {
  const { scene, levels } = reading;
  for (const [index, level] of listed.entries()) {
    const { name, world, head, width, height } = level;
    const corner = reading.cornerOf(level);
    const { x: left, y: top } = reading.position(corner);
    const { x: right, y: bottom } = reading.position({ x: corner.x + width, y: corner.y + height });
    const isLoaded = levels.has(level);
    const row = { index, world, depth: head.worldDepth, left, right, bottom, top, isLoaded };
    scene.addRow(LdtkLevels, name, row, level.part.place);
    scene.offerFragment(name);
  }
  scene.addResource(LdtkLevel, { name: reading.level.name });
}
