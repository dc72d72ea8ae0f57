import { decodeText, parseJsonFile } from "tickloom";
import * as z from "zod/mini";
import type { Sheet, SheetClip, SheetFrame } from "./sheet.ts";

/** What Aseprite gives a frame until it is told otherwise. */
const DEFAULT_MS = 100;

const pixels = z.number().check(z.nonnegative());
const size = z.object({ w: pixels, h: pixels });
const rectangle = z.extend(size, { x: pixels, y: pixels });

const packedFrame = z.object({
  frame: rectangle,
  rotated: z.optional(z.boolean()),
  spriteSourceSize: z.optional(rectangle),
  sourceSize: z.optional(size),
  /** In shares of the size, from the top left. */
  pivot: z.optional(z.object({ x: z.number(), y: z.number() })),
  /** In ms. */
  duration: z.optional(z.number().check(z.positive())),
});
type PackedFrame = z.output<typeof packedFrame>;

const tag = z.object({
  name: z.string(),
  from: z.int().check(z.nonnegative()),
  to: z.int().check(z.nonnegative()),
  direction: z._default(z.enum(["forward", "reverse", "pingpong", "pingpong_reverse"]), "forward"),
  /** How many passes to play, written as text. Without it, or at 0, the tag loops. */
  repeat: z.optional(z.coerce.number().check(z.nonnegative(), z.maximum(1000))),
});
type Tag = z.output<typeof tag>;

const atlasSchema = z.object({
  frames: z.union([
    z.array(z.extend(packedFrame, { filename: z.string() })),
    z.record(z.string(), packedFrame),
  ]),
  /** TexturePacker's, from frames that it finds numbered. */
  animations: z.optional(z.record(z.string(), z.array(z.string()))),
  meta: z.object({ image: z.string(), frameTags: z.optional(z.array(tag)) }),
});

/** The JSON that Aseprite and TexturePacker export, as a hash or as an array. */
export function readAtlas(file: string, bytes: Uint8Array): Sheet & { readonly image: string } {
  const { frames, animations = {}, meta } = parseJsonFile(file, bytes, atlasSchema);
  const listed: [string, PackedFrame][] = Array.isArray(frames)
    ? frames.map((frame) => [frame.filename, frame])
    : inWrittenOrder(frames, decodeText(file, bytes));
  const names = frameNames(listed.map(([written]) => written));
  const nameOf = new Map(listed.map(([written], index) => [written, names[index]]));

  const clips = new Map<string, SheetClip>();
  for (const [name, written] of Object.entries(animations)) {
    const members = written.map((frame) => nameOf.get(frame) ?? frame);
    clips.set(name, { frames: members, seconds: DEFAULT_MS / 1000, loop: true });
  }
  for (const tag of meta.frameTags ?? []) {
    const order = playingOrder(tag, listed.length);
    clips.set(tag.name, {
      frames: order.map((index) => names[index]),
      seconds: order.map((index) => (listed[index][1].duration ?? DEFAULT_MS) / 1000),
      loop: !tag.repeat,
    });
  }
  const cut = new Map(listed.map(([, frame], index) => [names[index], toFrame(frame)]));
  return { image: meta.image, frames: cut, clips };
}

/** Tags count frames as the file lists them, but an object puts keys such as "10" in its own order. */
function inWrittenOrder<Value>(hash: Record<string, Value>, text: string): [string, Value][] {
  const keys = Array.from(text.matchAll(/"((?:[^"\\\n]|\\.)*)"(\s*:\s*\{)?/g))
    .filter(([, , opensObject]) => opensObject)
    .map(([, key]) => key);
  const rank = new Map(keys.map((key, index) => [key, index]));
  const entries = Object.entries(hash);
  if (!entries.every(([key]) => rank.has(key))) return entries;
  return entries.sort(([a], [b]) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0));
}

/** Without their file endings, unless that would confuse two. Frames with no names get numbers. */
function frameNames(written: readonly string[]): readonly string[] {
  const bare = written.map((name) => name.replace(/\.(png|svg|jpe?g|webp|gif|ase|aseprite)$/i, ""));
  const usable = (names: readonly string[]) =>
    new Set(names).size === names.length && !names.includes("");
  return [bare, written].find(usable) ?? written.map((_, index) => String(index));
}

function toFrame(packed: PackedFrame): SheetFrame {
  const { frame, rotated = false, spriteSourceSize: kept, sourceSize: whole, pivot } = packed;
  // A blank frame can be trimmed to nothing, but a row needs a size.
  const [width, height] = [frame.w || Number.EPSILON, frame.h || Number.EPSILON];
  const row: SheetFrame = { x: frame.x, y: frame.y, width, height, rotated };
  if (kept && whole && (whole.w !== frame.w || whole.h !== frame.h)) {
    row.trim = { x: kept.x, y: kept.y, width: whole.w, height: whole.h };
  }
  if (pivot) row.pivotShift = { x: pivot.x - 0.5, y: 0.5 - pivot.y };
  return row;
}

/** Frame numbers. A ping-pong turns on its end frames without showing them twice. */
function playingOrder({ name, from, to, direction, repeat }: Tag, count: number): number[] {
  if (from > to || to >= count) {
    throw new Error(`the tag "${name}" runs from frame ${from} to ${to}, of ${count} frames.`);
  }
  const bounces = direction.startsWith("pingpong") && to > from;
  const pass = Array.from({ length: to - from + 1 }, (_, index) => from + index);
  if (direction.endsWith("reverse")) pass.reverse();
  if (!repeat) return bounces ? [...pass, ...pass.slice(1, -1).reverse()] : pass;
  return Array.from({ length: repeat }, (_, turn) => {
    if (!bounces || turn === 0) return pass;
    return (turn % 2 === 1 ? pass.toReversed() : pass).slice(1);
  }).flat();
}
