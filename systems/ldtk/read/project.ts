import { decodeText, type Place, unknownName } from "tickloom";
import { type Files, Part } from "../../maps/files.ts";
import { refuse } from "../../maps/limits.ts";
import type { Point, Size } from "../../maps/model.ts";
import { type LevelHead, type ProjectData, projectFormat } from "./format.ts";

/** Minor versions only add to the format. Before 0.5, a tile did not say where it is. */
const OLDEST = [0, 5];
const NEWEST_MAJOR = 1;
/** What LDtk calls the world of a project that has only one. */
const ONLY_WORLD = "World";

/** A level as the project lists it. `x` and `y` are its place in its world. */
export interface Level extends Point, Size {
  /** Its identifier or, if another world has that too, `World/Level`. */
  readonly name: string;
  readonly world: string;
  readonly head: LevelHead;
  readonly part: Part;
}

export interface Project {
  readonly part: Part;
  readonly data: ProjectData;
  readonly levels: readonly Level[];
}

export async function openProject(files: Files, file: string): Promise<Project> {
  const part = await openJson(files, file, "project", files.scene.place);
  if (part.at("layerInstances").value !== undefined)
    refuse(part.place, 'this is one level. Name its project, the ".ldtk" file, and a "level".');
  checkVersion(part.at("jsonVersion"));
  const data = part.as(projectFormat);
  return { part, data, levels: levelsOf(data, part) };
}

/** Where a level's layers are: in the project's file, or in one of its own. */
export async function openLevel(files: Files, { head, part }: Level): Promise<Part> {
  if (!head.externalRelPath || part.at("layerInstances").value) return part;
  const file = files.scene.resolve(head.externalRelPath, part.file);
  return openJson(files, file, "level", part.place.at("externalRelPath"));
}

/** `wanted` is a name or an iid. Without one, it is the first level. */
export function findLevel(
  { levels, part }: Project,
  wanted: string | undefined,
  world: string | undefined,
  from: Place,
): Level {
  const among = levels.filter((level) => world === undefined || level.world === world);
  if (levels.length === 0) refuse(part.place, "the project has no levels. Add one in LDtk.");
  if (among.length === 0) {
    const worlds = new Set(levels.map((level) => level.world));
    refuse(from.at("world"), unknownName("world", `${world}`, worlds));
  }
  if (wanted === undefined) return among[0];
  const found = among.filter(({ name, head, world }) =>
    [name, head.iid, head.identifier, `${world}/${head.identifier}`].includes(wanted),
  );
  if (found.length === 1) return found[0];
  const names = (found.length > 0 ? found : among).map(({ name }) => name);
  return refuse(
    from.at("level"),
    found.length === 0
      ? unknownName("level", wanted, names)
      : `several worlds have this level. Write ${names.map((name) => `"${name}"`).join(" or ")}.`,
  );
}

async function openJson(files: Files, file: string, kind: string, from: Place): Promise<Part> {
  const { scene } = files;
  const name = scene.fileName(file);
  const bytes = await files.read(file, kind, from);
  const first = /\S/.exec(decodeText(name, bytes))?.[0];
  if (first !== "{" && first !== "/") {
    const found = first === undefined ? "is empty" : "is not a JSON object";
    refuse(from, `the ${kind} "${name}" ${found}. Save it with LDtk.`);
  }
  const place = scene.parseJson(file, bytes);
  return new Part(place.source.value, place, file);
}

function checkVersion({ value, place }: Part): void {
  if (value === undefined) refuse(place, 'this is no LDtk project: it has no "jsonVersion".');
  const [major, minor = 0] = String(value).split(".").map(Number);
  if (major > NEWEST_MAJOR) {
    refuse(
      place,
      `this Tickloom reads version ${NEWEST_MAJOR} of LDtk's format, not ${value}. Update Tickloom.`,
    );
  }
  if (major === OLDEST[0] && minor < OLDEST[1])
    refuse(place, `version ${value} is older than ${OLDEST.join(".")}. Save it with a newer LDtk.`);
}

function levelsOf(data: ProjectData, part: Part): Level[] {
  const levels =
    data.worlds.length > 0
      ? data.worlds.flatMap((world, index) => layOut(world, part.at("worlds", index)))
      : layOut({ ...data, identifier: ONLY_WORLD }, part);
  const uses = new Map<string, number>();
  for (const { name } of levels) uses.set(name, (uses.get(name) ?? 0) + 1);
  return levels.map((level) =>
    uses.get(level.name) === 1 ? level : { ...level, name: `${level.world}/${level.name}` },
  );
}

/** A linear world gives its levels no places, so they are laid end to end. */
function layOut(world: ProjectData["worlds"][number], part: Part): Level[] {
  const { identifier, worldLayout: layout, levels } = world;
  const isLinear = !layout || layout.startsWith("Linear");
  const end = { x: 0, y: 0 };
  return levels.map((head, index) => {
    const corner = isLinear ? { ...end } : { x: head.worldX, y: head.worldY };
    if (layout === "LinearVertical") end.y += head.pxHei;
    else end.x += head.pxWid;
    return {
      ...corner,
      width: head.pxWid,
      height: head.pxHei,
      name: head.identifier,
      world: identifier,
      head,
      part: part.at("levels", index),
    };
  });
}
