import { FileError, jsonFileError, LARGEST_FILE, parseJsonFile, z } from "tickloom";

/** A line of a BMFont's text form, an element of its XML, or an object of its JSON. */
export interface Tag {
  /** Such as "char". */
  readonly name: string;
  readonly values: ReadonlyMap<string, unknown>;
  /** An error that says where the tag is. */
  fault(message: string): Error;
}

type Path = (string | number)[];

const LINE_START = /^[ \t]*(\w+)/gm;
const ELEMENT_START = /<(\w+)/g;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const PAIR = /\b(\w+)[ \t]*=[ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|(\S+))/g;
const ENTITY = /&(?:#(x?[\da-f]{1,6})|(\w+));/gi;
const ENTITIES = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" }));
/** The JSON form's keys, and the tags that each holds. */
const SECTIONS = {
  info: "info",
  common: "common",
  distanceField: "distanceField",
  pages: "page",
  chars: "char",
  kernings: "kerning",
};

/** The tags of a BMFont in any of its three written forms, which its first character tells apart. */
export function readTags(file: string, bytes: Uint8Array): Tag[] {
  if (bytes.length > LARGEST_FILE) {
    throw new Error(`the file is larger than the limit of ${LARGEST_FILE / 1024 / 1024} MiB.`);
  }
  // Not strictly UTF-8, since some tools write the face's name in the system's own encoding.
  const text = new TextDecoder().decode(bytes);
  if (text.startsWith("BMF")) {
    throw new Error("this is BMFont's binary form. Export the font as text, XML or JSON.");
  }
  if (text.slice(0, 16).includes("\0")) {
    throw new Error("the file is not UTF-8 text. Save it as UTF-8.");
  }
  const first = text.trimStart()[0];
  if (first === "{" || first === "/") return jsonTags(file, bytes);
  if (first !== "<") return writtenTags(file, text, LINE_START, (value) => value);
  const bare = text.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, " "));
  if (bare.includes("<font") && !bare.includes("</font")) {
    throw new Error("the file is cut short. Export it again.");
  }
  return writtenTags(file, bare, ELEMENT_START, unescapeXml);
}

/** An XML parser would refuse the `letter="""` and `letter="<"` that some tools write. */
function writtenTags(file: string, text: string, opener: RegExp, decode: (it: string) => string) {
  const starts = [...text.matchAll(opener)];
  return starts.map(({ 1: name, index }, number): Tag => {
    const values = new Map<string, string>();
    for (const pair of text.slice(index, starts[number + 1]?.index).matchAll(PAIR)) {
      values.set(pair[1], decode(pair[2] ?? pair[3] ?? pair[4]));
    }
    const fault = (message: string) => {
      const lines = text.slice(0, index).split(/\r\n?|\n/);
      const column = lines[lines.length - 1].length + 1;
      return new FileError([{ file, line: lines.length, column, path: name, message }]);
    };
    return { name, values, fault };
  });
}

function unescapeXml(value: string): string {
  return value.replace(ENTITY, (whole, code: string | undefined, name: string) => {
    if (code === undefined) return ENTITIES.get(name) ?? whole;
    const point = Number(`0${code}`);
    return point <= 0x10_ffff ? String.fromCodePoint(point) : whole;
  });
}

/** There is no standard. Most tools write plain lists, and others mirror the XML's nesting. */
function jsonTags(file: string, bytes: Uint8Array): Tag[] {
  const root = parseJsonFile(file, bytes, z.record(z.string(), z.unknown()));
  const [font, base] = isObject(root.font) ? [root.font, ["font"]] : [root, []];

  function tagsIn(value: unknown, name: string, path: Path, index = 0): Tag[] {
    if (Array.isArray(value)) return value.flatMap((it, at) => tagsIn(it, name, [...path, at], at));
    if (typeof value === "string") return tagsIn({ id: index, file: value }, name, path);
    if (!isObject(value)) return [];
    const inner = [name, "list"].find((key) => isObject(value[key]));
    if (inner) return tagsIn(value[inner], name, [...path, inner]);
    // Converters from XML mark what was an attribute.
    const values = new Map(
      Object.entries(value).map(([key, it]) => [key.replace(/^[-_@]+/, ""), it]),
    );
    values.delete("count");
    const fault = (message: string) => jsonFileError(file, bytes, path, message);
    return values.size > 0 ? [{ name, values, fault }] : [];
  }

  return Object.entries(SECTIONS).flatMap(([key, name]) => tagsIn(font[key], name, [...base, key]));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
