import type { Place } from "tickloom";
import { type Element, parseXml } from "./xml.ts";

type Data = Record<string | symbol, unknown>;

const OFFSET = Symbol("offset");
const words = (text: string) => new Set(text.split(/\s+/));
const NUMBERS = words(`id gid firstgid tileid duration x y width height tilewidth tileheight margin
  spacing offsetx offsety parallaxx parallaxy parallaxoriginx parallaxoriginy opacity rotation pixelsize
  hexsidelength skewx skewy`);
const FLAGS = words(
  "infinite visible repeatx repeaty bold italic underline strikeout kerning wrap",
);
const TRUTH = new Map([
  ["0", false],
  ["1", true],
  ["false", false],
  ["true", true],
]);
const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

/** A `.tmx`, `.tsx` or `.tx` file as Tiled would write it in JSON, with its own lines and columns. */
export function translateXml(file: string, text: string): Place["source"] {
  const root = parseXml(file, text);
  const value = { ...dataOf(root), type: root.tag };
  return {
    file,
    value,
    locate(path) {
      let offset = root.offset;
      let part: Data | undefined = value;
      for (const step of path) {
        part = part?.[step] as Data | undefined;
        offset = (part?.[OFFSET] as number | undefined) ?? offset;
      }
      const lines = text.slice(0, offset).split(/\r\n?|\n/);
      return { line: lines.length, column: lines[lines.length - 1].length + 1 };
    },
  };
}

function dataOf(element: Element): Data {
  const data = attributesOf(element);
  const append = (key: string, item: Data) => {
    if (!Array.isArray(data[key])) data[key] = [];
    (data[key] as Data[]).push(item);
  };
  for (const child of element.children) {
    const { tag } = child;
    const isInTemplate = element.tag === "template";
    if (tag === "properties") data.properties = childrenOf(child, "property").map(propertyOf);
    else if (tag === "objecttype")
      append("objecttypes", {
        ...attributesOf(child),
        properties: childrenOf(child, "property").map(propertyOf),
      });
    else if (tag === "data") Object.assign(data, tileDataOf(child));
    else if (tag === "image") Object.assign(data, imageOf(child));
    else if (tag === "animation") data.animation = childrenOf(child, "frame").map(attributesOf);
    else if (tag === "text") data.text = { ...attributesOf(child), text: child.text };
    else if (tag === "polygon" || tag === "polyline") data[tag] = pointsOf(child);
    else if (tag === "point" || tag === "ellipse" || tag === "capsule") data[tag] = true;
    else if (isInTemplate || tag === "tileoffset" || tag === "grid" || element.tag === "tile")
      data[tag] = dataOf(child);
    else if (tag === "tileset" || tag === "tile" || tag === "object")
      append(`${tag}s`, dataOf(child));
    else if (LAYER_TYPES.has(tag))
      append("layers", { ...dataOf(child), type: LAYER_TYPES.get(tag) });
  }
  return data;
}

/** What does not parse stays text, for the format's check to report. */
function attributesOf({ attributes, offset }: Element): Data {
  const data: Data = { [OFFSET]: offset };
  for (const [key, text] of Object.entries(attributes)) {
    if (NUMBERS.has(key)) data[key] = numberOf(text);
    else data[key] = FLAGS.has(key) ? (TRUTH.get(text) ?? text) : text;
  }
  return data;
}

function numberOf(text = ""): number | string {
  return text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
}

function childrenOf(element: Element, tag: string): Element[] {
  return element.children.filter((child) => child.tag === tag);
}

function propertyOf(element: Element): Data {
  const { name, type = "string", propertytype } = element.attributes;
  const property = { [OFFSET]: element.offset, name, type, propertytype };
  if (type !== "class") return { ...property, value: plainValue(element) };
  const members = childrenOf(element, "properties").flatMap((list) => childrenOf(list, "property"));
  return { ...property, value: {}, members: members.map(propertyOf) };
}

function plainValue(element: Element): unknown {
  // A file of object types says `default`.
  const { type, default: initial = element.text, value = initial } = element.attributes;
  if (type === "int" || type === "float" || type === "object") return numberOf(value || "0");
  if (type === "bool") return TRUTH.get(value || "false") ?? value;
  return type === "list" ? childrenOf(element, "item").map(propertyOf) : value;
}

function imageOf(element: Element): Data {
  const { format = "png", trans, width } = element.attributes;
  const [data] = childrenOf(element, "data");
  const kind = format.toLowerCase().replace(/^svg$/, "svg+xml");
  const embedded = data && `data:image/${kind};base64,${data.text.replace(/\s+/g, "")}`;
  const image = element.attributes.source || embedded;
  return { image, transparentcolor: trans, imagewidth: width && numberOf(width) };
}

function pointsOf({ attributes: { points = "" } }: Element): Data[] {
  return (points.match(/\S+/g) ?? []).map((pair) => {
    const [x, y] = pair.split(",");
    return { x: numberOf(x), y: numberOf(y) };
  });
}

function tileDataOf(element: Element): Data {
  const { encoding, compression } = element.attributes;
  const cellsOf = (holder: Element) => {
    if (encoding === undefined)
      return childrenOf(holder, "tile").map(({ attributes }) => numberOf(attributes.gid ?? "0"));
    if (encoding !== "csv") return holder.text;
    const text = holder.text.trim().replace(/,$/, "");
    return text === "" ? [] : text.split(",").map((cell) => numberOf(cell.trim()));
  };
  const chunks = childrenOf(element, "chunk").map((chunk) => ({
    ...attributesOf(chunk),
    data: cellsOf(chunk),
  }));
  return {
    encoding,
    compression,
    ...(chunks.length > 0 ? { chunks } : { data: cellsOf(element) }),
  };
}
