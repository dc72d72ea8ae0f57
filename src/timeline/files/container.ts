import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import { type $ZodType, safeParse } from "zod/v4/core";
import { type FileError, fileError } from "../../scene/problems.ts";
import { describeIssue, zodMessages } from "../../text/zod-messages.ts";
import { Hasher } from "../hasher.ts";

/**
 * Saves and recordings share one container. All numbers are 32-bit little-endian.
 *
 *     "TICKLOOM"  kind ("SAVE" or "PLAY")  version  packed size  JSON size  binary size
 *     checksum (16 hexadecimal digits, of the sizes and the packed bytes)
 *     the JSON and then the binary data, packed together with DEFLATE
 */
const MAGIC = "TICKLOOM";
const AT = { kind: 8, version: 12, packedSize: 16, jsonSize: 20, binarySize: 24, checksum: 28 };
const HEADER_SIZE = 44;

const KINDS = { save: "SAVE", recording: "PLAY" };
const VERSION = 1;

const MIB = 1024 * 1024;
const LARGEST_JSON = 128 * MIB;
const LARGEST_BINARY = 1024 * MIB;
/** DEFLATE expands at most a thousandfold, so a lying header is found out within 16 MiB. */
const INFLATE_STEP = 16 * 1024;

export type FileKind = keyof typeof KINDS;

/** `schema` is the one that will open the file, so that none is written which it would refuse. */
export function pack(
  kind: FileKind,
  content: object,
  binary: readonly Uint8Array[],
  schema?: $ZodType,
): Uint8Array {
  const error = schema && safeParse(schema, content, zodMessages).error;
  if (error) throw new Error(`Cannot write this ${kind}: ${describeIssue(error.issues[0])}`);
  const json = strToU8(exactJson(content));
  const binarySize = binary.reduce((sum, part) => sum + part.length, 0);
  const tooLarge = sizeProblem(json.length, binarySize);
  if (tooLarge) throw new Error(`Cannot write this ${kind}: ${tooLarge}`);
  const unpacked = new Uint8Array(json.length + binarySize);
  let offset = 0;
  for (const part of [json, ...binary]) {
    unpacked.set(part, offset);
    offset += part.length;
  }
  // Columns of floats hardly shrink, so large files get the quickest setting.
  const packed = deflateSync(unpacked, { level: binarySize > MIB ? 1 : 9 });

  const file = new Uint8Array(HEADER_SIZE + packed.length);
  const header = new DataView(file.buffer);
  file.set(strToU8(MAGIC + KINDS[kind]));
  header.setUint32(AT.version, VERSION, true);
  header.setUint32(AT.packedSize, packed.length, true);
  header.setUint32(AT.jsonSize, json.length, true);
  header.setUint32(AT.binarySize, binarySize, true);
  file.set(packed, HEADER_SIZE);
  file.set(strToU8(checksumOf(file)), AT.checksum);
  return file;
}

/** Throws a `FileError`, under the name `file`, that says why the bytes cannot be used. */
export function unpack<Content>(
  kind: FileKind,
  file: string,
  bytes: Uint8Array,
  schema: $ZodType<Content>,
  largest = Infinity,
): { content: Content; binary: Uint8Array } {
  const { jsonSize, binarySize } = readHeader(kind, file, bytes);
  if (jsonSize + binarySize > largest) {
    throw fileError(file, `unpacked, it is larger than the limit of ${largest / MIB} MiB.`);
  }
  let json: unknown;
  let unpacked: Uint8Array;
  try {
    unpacked = inflate(bytes.subarray(HEADER_SIZE), jsonSize + binarySize);
    json = JSON.parse(strFromU8(unpacked.subarray(0, jsonSize)));
  } catch {
    throw damaged(file, "it does not unpack to what its header says.");
  }
  const { data, error } = safeParse(schema, json, zodMessages);
  if (error) throw damaged(file, describeIssue(error.issues[0]));
  return { content: data, binary: unpacked.subarray(jsonSize) };
}

export function damaged(file: string, reason: string): FileError {
  return fileError(file, `the file is damaged: ${reason}`);
}

/** Like `JSON.stringify`, which would write -0 as 0. `JSON.parse` tells the two apart. */
function exactJson(value: unknown): string {
  if (Object.is(value, -0)) return "-0";
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Array.isArray(value)) return `[${Array.from(value, exactJson).join()}]`;
  const members = Object.entries(value).filter(([, part]) => part !== undefined);
  return `{${members.map(([key, part]) => `${JSON.stringify(key)}:${exactJson(part)}`).join()}}`;
}

function readHeader(kind: FileKind, file: string, bytes: Uint8Array) {
  const textAt = (start: number, end: number) => String.fromCharCode(...bytes.subarray(start, end));
  const refuse = (reason: string) => fileError(file, reason);
  if (!MAGIC.startsWith(textAt(0, AT.kind))) throw refuse(`this is not a Tickloom ${kind}.`);
  if (bytes.length < HEADER_SIZE) throw refuse(`the file is cut short, at ${bytes.length} bytes.`);

  const found = Object.entries(KINDS).find(([, tag]) => tag === textAt(AT.kind, AT.version))?.[0];
  if (found !== kind) throw refuse(`this is ${found ? `a ${found}, ` : ""}not a ${kind}.`);
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_SIZE);
  const version = header.getUint32(AT.version, true);
  if (version !== VERSION) {
    const advice = version > VERSION ? " Update Tickloom." : "";
    throw refuse(
      `this ${kind} has version ${version}, and this Tickloom reads ${VERSION}.${advice}`,
    );
  }
  const size = HEADER_SIZE + header.getUint32(AT.packedSize, true);
  if (bytes.length < size) throw refuse(`the file is cut short: ${bytes.length} of ${size} bytes.`);
  const jsonSize = header.getUint32(AT.jsonSize, true);
  const binarySize = header.getUint32(AT.binarySize, true);
  const tooLarge = sizeProblem(jsonSize, binarySize);
  if (tooLarge) throw refuse(tooLarge);
  if (textAt(AT.checksum, HEADER_SIZE) !== checksumOf(bytes)) {
    throw refuse("the file was altered or damaged: its checksum does not match.");
  }
  return { jsonSize, binarySize };
}

function sizeProblem(jsonSize: number, binarySize: number): string | undefined {
  if (jsonSize <= LARGEST_JSON && binarySize <= LARGEST_BINARY) return undefined;
  return `unpacked, it is larger than the limit of ${LARGEST_JSON / MIB} MiB of scenes and inputs and ${LARGEST_BINARY / MIB} MiB of columns.`;
}

function checksumOf(file: Uint8Array): string {
  const hasher = new Hasher();
  for (let index = AT.packedSize; index < AT.checksum; index++) hasher.word(file[index]);
  for (let index = HEADER_SIZE; index < file.length; index++) hasher.word(file[index]);
  return hasher.digest();
}

function inflate(packed: Uint8Array, size: number): Uint8Array {
  const unpacked = new Uint8Array(size);
  let filled = 0;
  const stream = new Inflate((chunk) => {
    // This throws as soon as the data outgrows its declared size.
    unpacked.set(chunk, filled);
    filled += chunk.length;
  });
  for (let start = 0; start < packed.length; start += INFLATE_STEP) {
    stream.push(
      packed.subarray(start, start + INFLATE_STEP),
      start + INFLATE_STEP >= packed.length,
    );
  }
  if (filled < size) throw new RangeError("too short");
  return unpacked;
}
