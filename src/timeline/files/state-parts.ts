import { ARRAY_TYPES, type NumberArray, type NumberType } from "../../ecs/fields.ts";
import type { Json } from "../../runtime/json.ts";
import { asJson } from "../../runtime/state/list.ts";
import { elementTypeOf, type StateData } from "../../runtime/state/state-data.ts";
import type { StatePart, StatePartFile } from "../../runtime/state/state-part.ts";
import type { World } from "../../runtime/world.ts";
import { fileError } from "../../scene/problems.ts";
import { messageOf } from "../../text/message.ts";
import { bytesOf } from "../snapshot.ts";
import { damaged } from "./container.ts";
import { Conversion } from "./conversion.ts";
import { describeFields } from "./describe-fields.ts";
import type { StoredStatePart } from "./schemas.ts";

/** A file that is being opened. */
export interface Source {
  readonly file: string;
  /** The next array in the file's binary data. */
  take(type: NumberType, length: number): NumberArray;
}

/** A stored part with its data as the plugin saved it. */
export interface SavedStatePart extends Omit<StoredStatePart, "data"> {
  readonly data: StateData;
}

/** The plugins' parts that hold something. Their typed arrays are added to `binary`. */
export function writeStateParts(world: World, binary: Uint8Array[]): StoredStatePart[] {
  return world.scene.catalogue.stateParts.flatMap((part) => {
    const saved = part.isTransient ? undefined : part.save(world);
    if (saved === undefined) return [];
    const { name, version } = part;
    return {
      name,
      version,
      fields: describeFields(part.fields, world.state),
      data: encode(saved, binary),
    };
  });
}

export function decodeStateParts(
  stored: readonly StoredStatePart[],
  source: Source,
): SavedStatePart[] {
  if (new Set(stored.map(({ name }) => name)).size < stored.length) {
    throw damaged(source.file, "a state part is stored twice.");
  }
  return stored.map((entry) => ({ ...entry, data: decode(entry.data, source) }));
}

/** The world is new, and its entities and core parts are in place. */
export function readStateParts(
  world: World,
  saved: readonly SavedStatePart[],
  file: string,
  unplaced: string[],
): void {
  for (const entry of saved) {
    const { name, version, data } = entry;
    const part = world.scene.catalogue.stateParts.find((known) => known.name === name);
    if (!part) unplaced.push(`the state part ${name}`);
    else if (version > part.version) {
      throw fileError(
        file,
        `the state part "${name}" has version ${version}, and this game reads up to ${part.version}. Update the game.`,
      );
    } else if (version < part.version && !part.read) {
      unplaced.push(`the state part ${name}, which was of version ${version}`);
    } else {
      try {
        const partFile = fileFor(part, entry, world, unplaced);
        const read = part.read ? part.read(data, partFile) : data;
        if (read === undefined) throw new Error('its "read" gave nothing.');
        part.restore(world, read);
      } catch (error) {
        throw fileError(file, `cannot read the state part "${name}": ${messageOf(error)}`);
      }
    }
  }
}

function fileFor(
  { name, fields }: StatePart,
  stored: SavedStatePart,
  world: World,
  unplaced: string[],
): StatePartFile {
  const conversions = new Map(
    stored.fields.map((was) => [was.key, Conversion.of(name, was, fields, world.state, unplaced)]),
  );
  return {
    version: stored.version,
    world,
    convert<Value>(key: string, value: Value) {
      if (!Object.hasOwn(fields, key)) throw new Error(`"${key}" is not one of its "fields".`);
      const converted = conversions.get(key)?.convert(value);
      return converted === undefined ? (fields[key].initial as Value) : converted;
    },
    unplaced: (line) => unplaced.push(line),
  };
}

/**
 * As JSON in which each list starts with what it stands for: `["list", ...items]`,
 * `["number", "NaN"]`, or `["f32", length]` for the next array in the binary data.
 */
function encode(data: StateData | undefined, binary: Uint8Array[]): Json {
  if (typeof data === "number" && !Number.isFinite(data)) return ["number", asJson(data)];
  if (typeof data !== "object" || data === null) return data ?? null;
  const type = elementTypeOf(data);
  if (type) {
    const array = data as NumberArray;
    binary.push(bytesOf(array, 0, array.length));
    return [type, array.length];
  }
  if (Array.isArray(data)) return ["list", ...data.map((item) => encode(item, binary))];
  return mapValues(data as Record<string, StateData>, (value) => encode(value, binary));
}

function decode(json: Json, source: Source): StateData {
  if (typeof json !== "object" || json === null) return json;
  if (!Array.isArray(json)) {
    return mapValues(json as Record<string, Json>, (value) => decode(value, source));
  }
  const [tag, value] = json;
  if (tag === "list") return json.slice(1).map((item) => decode(item, source));
  if (tag === "number" && typeof value === "string") return Number(value);
  const isLength = Number.isSafeInteger(value) && value >= 0;
  if (typeof tag === "string" && Object.hasOwn(ARRAY_TYPES, tag) && isLength) {
    return source.take(tag as NumberType, value);
  }
  throw damaged(source.file, "a state part holds a value of no known kind.");
}

function mapValues<From, To>(object: Record<string, From>, map: (value: From) => To) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
}
