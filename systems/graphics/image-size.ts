export interface Size {
  readonly width: number;
  readonly height: number;
}

/** CSS pixels in each unit that an SVG's size can be written in. */
const SVG_UNITS = new Map([
  ["", 1],
  ["px", 1],
  ["pt", 96 / 72],
  ["pc", 16],
  ["in", 96],
  ["cm", 96 / 2.54],
  ["mm", 96 / 25.4],
]);
/** Bytes to look through for the `<svg>` tag, past any comments before it. */
const SVG_HEAD = 65_536;
/** As letters: "Exif", "eXIf" and "IDAT". */
const JPEG_EXIF = 0x4578_6966;
const PNG_EXIF = 0x6558_4966;
const PNG_PIXELS = 0x4944_4154;
const ORIENTATION_TAG = 0x0112;
const QUARTER_TURNS = [5, 6, 7, 8];

/** A picture's size in pixels as browsers show it, from its header. Throws if they cannot. */
export function imageSize(bytes: Uint8Array): Size {
  const size = sizeIn(bytes);
  if (size.width > 0 && size.height > 0) return size;
  throw new Error("the picture has no width or height.");
}

function sizeIn(bytes: Uint8Array): Size {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  try {
    if (head.startsWith("\x89PNG")) return pngSize(data);
    if (head.startsWith("GIF8")) {
      return { width: data.getUint16(6, true), height: data.getUint16(8, true) };
    }
    if (head.startsWith("BM")) {
      return { width: data.getInt32(18, true), height: Math.abs(data.getInt32(22, true)) };
    }
    if (head.startsWith("\xff\xd8")) return jpegSize(data);
    if (head.startsWith("WEBP", 8)) return webpSize(head.slice(12), data);
  } catch {
    throw new Error("the file ends before it gives the picture's size. Export it again.");
  }
  return svgSize(new TextDecoder().decode(bytes.subarray(0, SVG_HEAD)));
}

function pngSize(data: DataView): Size {
  const size = { width: data.getUint32(16), height: data.getUint32(20) };
  for (let at = 8; at + 8 <= data.byteLength; at += 12 + data.getUint32(at)) {
    const chunk = data.getUint32(at + 4);
    // Browsers take no notice of EXIF data that follows the pixels.
    if (chunk === PNG_PIXELS) break;
    if (chunk === PNG_EXIF) return turned(size, exifTurns(data, at + 8));
  }
  return size;
}

function jpegSize(data: DataView): Size {
  const notFrames = [0xc4, 0xc8, 0xcc];
  let isTurned: boolean | undefined;
  for (let at = 2; ; at += 2 + data.getUint16(at + 2)) {
    while (data.getUint8(at + 1) === 0xff) at++;
    const marker = data.getUint8(at + 1);
    if (marker === 0xe1 && data.getUint32(at + 4) === JPEG_EXIF)
      isTurned ??= exifTurns(data, at + 10);
    if (marker >= 0xc0 && marker <= 0xcf && !notFrames.includes(marker)) {
      return turned({ width: data.getUint16(at + 7), height: data.getUint16(at + 5) }, isTurned);
    }
  }
}

function turned({ width, height }: Size, isTurned = false): Size {
  return isTurned ? { width: height, height: width } : { width, height };
}

/** Whether the EXIF data from `start` has a browser show the picture a quarter turn round. */
function exifTurns(data: DataView, start: number): boolean {
  try {
    const isLittleEndian = data.getUint8(start) === "I".charCodeAt(0);
    const directory = start + data.getUint32(start + 4, isLittleEndian);
    const end = directory + 2 + 12 * data.getUint16(directory, isLittleEndian);
    for (let entry = directory + 2; entry < end; entry += 12) {
      if (data.getUint16(entry, isLittleEndian) !== ORIENTATION_TAG) continue;
      return QUARTER_TURNS.includes(data.getUint16(entry + 8, isLittleEndian));
    }
  } catch {
    // Browsers show a picture whose EXIF data is damaged, as it is stored.
  }
  return false;
}

function webpSize(chunk: string, data: DataView): Size {
  if (chunk === "VP8X") {
    const threeBytes = (at: number) => data.getUint16(at, true) + data.getUint8(at + 2) * 0x1_0000;
    return { width: threeBytes(24) + 1, height: threeBytes(27) + 1 };
  }
  if (chunk === "VP8L") {
    const bits = data.getUint32(21, true);
    return { width: (bits & 0x3fff) + 1, height: ((bits >>> 14) & 0x3fff) + 1 };
  }
  return { width: data.getUint16(26, true) & 0x3fff, height: data.getUint16(28, true) & 0x3fff };
}

function svgSize(text: string): Size {
  const tag = /<svg\s[^>]*>/.exec(text)?.[0];
  if (!tag) throw new Error("this is not a PNG, SVG, JPEG, WebP, GIF or BMP picture.");
  const attribute = (name: string) =>
    new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`).exec(tag)?.[1].trim() ?? "";
  const length = (name: string) => {
    const [, amount, unit] = /^([\d.]+)(\D*)$/.exec(attribute(name)) ?? [];
    return Number(amount) * (SVG_UNITS.get(unit) ?? Number.NaN);
  };
  const box = attribute("viewBox").split(/[\s,]+/);
  const [boxWidth, boxHeight] = box.slice(2).map(Number);
  const width = length("width") || (length("height") * boxWidth) / boxHeight || boxWidth;
  const height = length("height") || (width * boxHeight) / boxWidth;
  if (width && height) return { width, height };
  throw new Error('the <svg> tag needs a "viewBox", or a "width" and a "height".');
}
