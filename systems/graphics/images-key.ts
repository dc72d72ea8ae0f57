import { defineSceneKey, type Expansion, FileError, messageOf, type Place } from "tickloom";
import { Clips, Frames, Images } from "tickloom/components/graphics";
import * as z from "zod/mini";
import { readAtlas } from "./atlas.ts";
import { imageSize, type Size } from "./image-size.ts";
import { cutGrid, gridSchema, type Sheet } from "./sheet.ts";

const positive = z.number().check(z.positive());

const clipSchema = z.strictObject({
  /** Numbers count the image's frames from 0. Leave it out to adjust a clip from an atlas. */
  frames: z.optional(
    z.array(z.union([z.int().check(z.nonnegative()), z.string()])).check(z.minLength(1)),
  ),
  seconds: z.optional(z.union([positive, z.array(positive)])),
  loop: z.optional(z.boolean()),
});

const entrySchema = z.strictObject({
  /** A picture, or the `.json` of an Aseprite or TexturePacker atlas. */
  file: z.string(),
  pixelArt: Images.row.shape.pixelArt,
  transparent: Images.row.shape.transparent,
  grid: z.optional(gridSchema),
  clips: z.optional(z.record(z.string(), clipSchema)),
});
type Entry = z.output<typeof entrySchema>;

/**
 * `"images": { "hero": "art/hero.png" }` gives the frame `hero`. A grid adds `hero/0`, `hero/1` and
 * so on, and an atlas `hero/<its name for the frame>`. Clips are named `hero/<clip>`.
 */
export const imagesKey = defineSceneKey(
  "images",
  z.record(z.string(), z.union([z.string(), entrySchema])),
  async (images, scene) => {
    await Promise.all(
      Object.entries(images).map(async ([name, written]) => {
        const place = scene.place.at(name);
        const entry = typeof written === "string" ? { file: written, pixelArt: false } : written;
        try {
          await addImage(scene, name, entry, place);
        } catch (thrown) {
          if (thrown instanceof FileError) throw thrown;
          place.report(messageOf(thrown));
        }
      }),
    );
  },
);

async function addImage(scene: Expansion, name: string, entry: Entry, place: Place): Promise<void> {
  const path = scene.resolve(entry.file);
  const atlas = /\.json$/i.test(path)
    ? await readAs(scene, path, (bytes) => readAtlas(scene.fileName(path), bytes))
    : undefined;
  if (atlas && entry.grid) throw new Error('an atlas lists its own frames. Remove "grid".');
  const file = atlas ? scene.resolve(atlas.image, path) : path;
  const size = await readAs(scene, file, imageSize);
  const sheet = atlas ?? cutGrid(size, entry.grid);

  const { pixelArt, transparent } = entry;
  const image = { file, ...size, pixelArt, ...(transparent && { transparent }) };
  scene.addRow(Images, name, image, place);
  scene.addRow(Frames, name, { image: name, ...size }, place);
  addFrames(scene, name, sheet, size, place);
  addClips(scene, name, sheet, entry, place);
}

async function readAs<Value>(
  scene: Expansion,
  path: string,
  parse: (bytes: Uint8Array) => Value,
): Promise<Value> {
  try {
    return parse(await scene.readFile(path));
  } catch (thrown) {
    if (thrown instanceof FileError) throw thrown;
    throw new Error(`cannot read "${scene.fileName(path)}": ${messageOf(thrown)}`);
  }
}

function addFrames(scene: Expansion, image: string, sheet: Sheet, size: Size, place: Place): void {
  for (const [name, frame] of sheet.frames) {
    const [across, down] = frame.rotated
      ? [frame.height, frame.width]
      : [frame.width, frame.height];
    if (frame.x + across > size.width || frame.y + down > size.height) {
      throw new Error(
        `the frame "${name}" reaches outside the picture's ${size.width} by ${size.height} pixels. Export the two together.`,
      );
    }
    scene.addRow(Frames, `${image}/${name}`, { image, ...frame }, place);
  }
}

function addClips(scene: Expansion, image: string, sheet: Sheet, entry: Entry, place: Place): void {
  const numbered = [...sheet.frames.keys()];
  const written = new Map(Object.entries(entry.clips ?? {}));
  for (const name of new Set([...sheet.clips.keys(), ...written.keys()])) {
    const own = written.get(name);
    const from = own ? place.at("clips", name) : place;
    const packed = own?.frames ? undefined : sheet.clips.get(name);
    const listed = own?.frames ?? packed?.frames;
    if (!listed) {
      from.report(`needs "frames": the picture has no clip of that name to take them from.`);
      continue;
    }
    const frames = listed.map((frame) => {
      if (typeof frame === "string") return `${image}/${frame}`;
      if (frame < numbered.length) return `${image}/${numbered[frame]}`;
      from.report(
        `there is no frame ${frame}: the picture has ${numbered.length}, counted from 0.`,
      );
      return image;
    });
    const seconds = own?.seconds ?? packed?.seconds;
    const loop = own?.loop ?? packed?.loop ?? true;
    scene.addRow(Clips, `${image}/${name}`, { frames, loop, ...(seconds && { seconds }) }, from);
  }
}
