/** How a TTF or an OTF starts. */
const SFNT_TAGS = ["\0\x01\0\0", "true", "OTTO"];
/** Bytes: the header, and each entry in the list of tables that follows it. */
const SFNT_HEADER = 12;
const SFNT_ENTRY = 16;

/** Throws unless the bytes are a whole WOFF2, WOFF, TTF or OTF. Only a browser looks inside its tables. */
export function checkFontFile(bytes: Uint8Array): void {
  const tag = String.fromCharCode(...bytes.subarray(0, 4));
  const isWoff = tag === "wOFF" || tag === "wOF2";
  if (tag === "ttcf") throw new Error("this is a collection of fonts. Export one of them.");
  if (!isWoff && !SFNT_TAGS.includes(tag)) {
    throw new Error("this is not a WOFF2, WOFF, TTF or OTF font.");
  }
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const isWhole =
    bytes.length >= SFNT_HEADER && (isWoff ? data.getUint32(8) : sfntLength(data)) <= bytes.length;
  if (!isWhole) throw new Error("the file is cut short. Copy or export it again.");
}

function sfntLength(data: DataView): number {
  const listEnd = SFNT_HEADER + SFNT_ENTRY * data.getUint16(4);
  let length = listEnd;
  if (listEnd > data.byteLength) return length;
  for (let entry = SFNT_HEADER; entry < listEnd; entry += SFNT_ENTRY) {
    length = Math.max(length, data.getUint32(entry + 8) + data.getUint32(entry + 12));
  }
  return length;
}
