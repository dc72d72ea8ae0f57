import { Gunzip, Unzlib } from "fflate";
import { Decompress } from "fzstd";
import type { LayerData } from "./format.ts";

const BYTES_PER_CELL = 4;
/** Packed bytes to unpack at a time, so that data that swells too far is caught early. */
const PIECE = 4096;
/** The most that a zstd frame may ask to keep in memory: as much as the largest map unpacks to. */
const LARGEST_WINDOW = 64 * 1024 * 1024;

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGITS = new Int8Array(128).fill(-1);
for (let digit = 0; digit < BASE64.length; digit++) DIGITS[BASE64.charCodeAt(digit)] = digit;

class WrongSize extends Error {}

/** The `count` global tile ids of a layer or a chunk. Throws if the data holds anything else. */
export function decodeCells(
  data: unknown,
  count: number,
  { encoding, compression }: LayerData,
): Uint32Array {
  if (encoding === "csv") return listedCells(data, count);
  if (typeof data !== "string") throw new Error("expected the tiles as base64 text.");
  const packed = fromBase64(data);
  const size = count * BYTES_PER_CELL;
  const bytes = compression === "" ? packed : unpack(packed, compression, size);
  if (bytes.length !== size) throw wrongCount(bytes.length / BYTES_PER_CELL, count);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const cells = new Uint32Array(count);
  for (let index = 0; index < count; index++)
    cells[index] = view.getUint32(index * BYTES_PER_CELL, true);
  return cells;
}

function listedCells(data: unknown, count: number): Uint32Array {
  if (!Array.isArray(data)) throw new Error("expected the tiles as a list of numbers.");
  const odd = data.findIndex((cell) => typeof cell !== "number" || cell >>> 0 !== cell);
  if (odd !== -1)
    throw new Error(
      `cell ${odd} should be a tile's number, not ${JSON.stringify(data[odd]).slice(0, 40)}.`,
    );
  if (data.length !== count) throw wrongCount(data.length, count);
  return Uint32Array.from(data);
}

function wrongCount(found: number | string, count: number): Error {
  return new WrongSize(`the data has ${found} cells, but its width and height call for ${count}.`);
}

/** By hand, since JavaScript shells have no `atob`. */
export function fromBase64(text: string): Uint8Array {
  const digits = text.replace(/[\s=]+/g, "");
  const bytes = new Uint8Array(Math.floor((digits.length * 3) / 4));
  let bits = 0;
  let held = 0;
  let end = 0;
  for (let index = 0; index < digits.length; index++) {
    const digit = DIGITS[digits.charCodeAt(index)] ?? -1;
    if (digit === -1) throw new Error(`base64 text cannot hold ${JSON.stringify(digits[index])}.`);
    bits = (bits << 6) | digit;
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes[end++] = bits >> held;
  }
  return bytes;
}

function unpack(
  packed: Uint8Array,
  compression: "gzip" | "zlib" | "zstd",
  size: number,
): Uint8Array {
  const bytes = new Uint8Array(size);
  let end = 0;
  const Unpacker = { gzip: Gunzip, zlib: Unzlib, zstd: Decompress }[compression];
  const unpacker = new Unpacker((piece: Uint8Array) => {
    if (end + piece.length > size) throw wrongCount("more", size / BYTES_PER_CELL);
    bytes.set(piece, end);
    end += piece.length;
  });
  try {
    if (compression === "zstd" && zstdWindow(packed) > LARGEST_WINDOW)
      throw wrongCount("far more", size / BYTES_PER_CELL);
    for (let start = 0; start < packed.length; start += PIECE) {
      unpacker.push(packed.subarray(start, start + PIECE), start + PIECE >= packed.length);
    }
  } catch (thrown) {
    throw thrown instanceof WrongSize ? thrown : new Error(`the ${compression} data is damaged.`);
  }
  return bytes.subarray(0, end);
}

/** The decoder sets this much aside before it reads any data (RFC 8878, section 3.1.1.1). */
function zstdWindow(frame: Uint8Array): number {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  if (view.getUint32(0, true) !== 0xfd2f_b528) return 0;
  const descriptor = view.getUint8(4);
  const isSingleSegment = (descriptor & 0x20) !== 0;
  if (!isSingleSegment) return 1024 * ((1 << (view.getUint8(5) >> 3)) >>> 0);
  const hasLongSize = descriptor >> 6 >= 2;
  return hasLongSize ? view.getUint32(5 + [0, 1, 2, 4][descriptor & 3], true) : 0;
}
