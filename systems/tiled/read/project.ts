import { decodeText } from "tickloom";
import { Part } from "../../maps/files.ts";
import type { TiledFiles } from "./files.ts";
import { customTypeFormat, projectFormat } from "./format.ts";
import type { CustomType } from "./properties.ts";
import { translateXml } from "./tmx.ts";

/** The custom classes and enums of a `.tiled-project`. */
export async function readProject(files: TiledFiles, file: string): Promise<CustomType[]> {
  const project = await files.open(file, "project", files.scene.place);
  const { propertyTypes, objectTypesFile } = project.as(projectFormat);
  const parts = propertyTypes.map((_, index) => project.at("propertyTypes", index));
  const older = objectTypesFile ? await objectTypes(files, objectTypesFile, project) : [];
  return [...older, ...parts].map((part) => ({ data: part.as(customTypeFormat), part }));
}

/** Before version 1.9, objects' classes had a file of their own. A project names it even if there is none. */
async function objectTypes(files: TiledFiles, path: string, project: Part): Promise<Part[]> {
  const { scene } = files;
  const file = scene.resolve(path, project.file);
  const bytes = await files.readIfThere(file);
  if (!bytes) return [];
  const name = scene.fileName(file);
  const text = decodeText(name, bytes);
  const isXml = text.trimStart().startsWith("<");
  const place = isXml
    ? project.place.inFile(translateXml(name, text))
    : scene.parseJson(file, bytes);
  const top = new Part(place.source.value, place, file);
  const list = isXml ? top.at("objecttypes") : top;
  return (Array.isArray(list.value) ? list.value : []).map((type, index) => {
    const members = Array.isArray(type?.properties) ? type.properties : [];
    return new Part({ name: type?.name, members }, list.place.at(index), file);
  });
}
