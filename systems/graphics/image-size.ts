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

/** A picture's size in pixels, from its header. Throws if it is not a picture that browsers show. */
export function imageSize(bytes: Uint8Array): Size {
  const size = sizeIn(bytes);
  if (size.width > 0 && size.height > 0) return size;
  throw new Error("the picture has no width or height.");
}

function sizeIn(bytes: Uint8Array): Size {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  try {
    if (head.startsWith("\x89PNG"))
      return { width: data.getUint32(16), height: data.getUint32(20) };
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

function jpegSize(data: DataView): Size {
  const notFrames = [0xc4, 0xc8, 0xcc];
  for (let at = 2; ; at += 2 + data.getUint16(at + 2)) {
    while (data.getUint8(at + 1) === 0xff) at++;
    const marker = data.getUint8(at + 1);
    if (marker >= 0xc0 && marker <= 0xcf && !notFrames.includes(marker)) {
      return { width: data.getUint16(at + 7), height: data.getUint16(at + 5) };
    }
  }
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
