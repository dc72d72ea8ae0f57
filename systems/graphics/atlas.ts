import { decodeText, parseJsonFile } from "tickloom";
import * as z from "zod/mini";
import { inNumberOrder, type Sheet, type SheetClip, type SheetFrame } from "./sheet.ts";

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

const named = z.extend(packedFrame, { filename: z.string() });

const sheetSchema = z.object({
  frames: z.union([z.array(named), z.record(z.string(), packedFrame)]),
  /** TexturePacker's, from frames that it finds numbered. */
  animations: z.optional(z.record(z.string(), z.array(z.string()))),
  meta: z.object({
    image: z.string(),
    frameTags: z.optional(z.array(tag)),
    /** The files of the atlas's other pages. */
    related_multi_packs: z.optional(z.array(z.string())),
  }),
});

/** TexturePacker's form for Phaser 3, which has every page in one file. */
const texturesSchema = z.object({
  textures: z
    .array(
      z.object({
        image: z.string(),
        frames: z.array(z.extend(named, { anchor: packedFrame.shape.pivot })),
      }),
    )
    .check(z.minLength(1)),
});

/** One picture of an atlas, with the names and paths that its file has. */
export interface AtlasPage {
  readonly image: string;
  readonly frames: readonly (readonly [name: string, frame: PackedFrame])[];
  readonly animations?: Readonly<Record<string, readonly string[]>>;
  readonly tags?: readonly Tag[];
  readonly related?: readonly string[];
}

/** The JSON that Aseprite and TexturePacker export: a hash, an array, or a list of textures. */
export function readAtlas(file: string, bytes: Uint8Array): AtlasPage[] {
  const keys = parseJsonFile(file, bytes, z.record(z.string(), z.unknown()));
  if (keys.textures && !keys.frames) {
    return parseJsonFile(file, bytes, texturesSchema).textures.map(({ image, frames }) => ({
      image,
      frames: frames.map((frame) => [frame.filename, { pivot: frame.anchor, ...frame }]),
    }));
  }
  const { frames, animations, meta } = parseJsonFile(file, bytes, sheetSchema);
  const listed: AtlasPage["frames"] = Array.isArray(frames)
    ? frames.map((frame) => [frame.filename, frame])
    : inWrittenOrder(frames, decodeText(file, bytes));
  const { image, frameTags: tags, related_multi_packs: related } = meta;
  return [{ image, frames: listed, animations, tags, related }];
}

/** The frames and clips of all the pages, under one set of names. */
export function joinPages(pages: readonly AtlasPage[]): Sheet {
  const written = pages.flatMap((page) => page.frames.map(([name]) => name));
  const names = frameNames(written);
  const nameOf = new Map(written.map((name, index) => [name, names[index]]));
  const pageOf = new Map<string, AtlasPage>();
  const frames = new Map<string, SheetFrame>();
  const clips = new Map<string, SheetClip>();
  for (const [name, members] of joinAnimations(pages)) {
    const run = members.map((frame) => nameOf.get(frame) ?? frame);
    clips.set(name, { frames: run, seconds: DEFAULT_MS / 1000, loop: true });
  }
  for (const [number, page] of pages.entries()) {
    const first = frames.size;
    for (const [name, frame] of page.frames) {
      const other = pageOf.get(name) ?? page;
      if (name && other !== page) {
        throw new Error(
          `the frame "${name}" is on both "${other.image}" and "${page.image}". Export the pages together.`,
        );
      }
      pageOf.set(name, page);
      frames.set(names[frames.size], { ...toFrame(frame), page: number });
    }
    for (const tag of page.tags ?? []) {
      const order = playingOrder(tag, page.frames.length);
      clips.set(tag.name, {
        frames: order.map((index) => names[first + index]),
        seconds: order.map((index) => (page.frames[index][1].duration ?? DEFAULT_MS) / 1000),
        loop: !tag.repeat,
      });
    }
  }
  return { frames, clips };
}

/** A page may list a whole animation, or only the frames of it that the page holds. */
function joinAnimations(pages: readonly AtlasPage[]): Map<string, readonly string[]> {
  const joined = new Map<string, readonly string[]>();
  for (const [name, part] of pages.flatMap(({ animations = {} }) => Object.entries(animations))) {
    const earlier = joined.get(name) ?? [];
    const all = new Set([...earlier, ...part]);
    const whole = [earlier, part].find((list) => new Set(list).size === all.size);
    joined.set(name, whole ?? inNumberOrder([...all]));
  }
  return joined;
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
