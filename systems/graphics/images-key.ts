import { defineSceneKey, type Expansion, FileError, messageOf, type Place } from "tickloom";
import { Clips, Frames, Images } from "tickloom/components/graphics";
import * as z from "zod/mini";
import { type AtlasPage, joinPages, readAtlas } from "./atlas.ts";
import { imageSize, type Size } from "./image-size.ts";
import { readAs, reportAt } from "./read-as.ts";
import { cutGrid, gridSchema, inNumberOrder, type Sheet } from "./sheet.ts";

/** WebGL 2 promises an array texture this many layers. */
const MOST_PAGES = 256;

const positive = z.number().check(z.positive());

const clipSchema = z.strictObject({
  /**
   * Numbers count the image's frames from 0, and `"run*"` is all whose names start with "run". Leave
   * it out to adjust a clip from an atlas.
   */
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
      Object.entries(images).map(([name, written]) => {
        const place = scene.place.at(name);
        const entry = typeof written === "string" ? { file: written, pixelArt: false } : written;
        return addImage(scene, name, entry, place).catch(reportAt(place));
      }),
    );
  },
);

async function addImage(scene: Expansion, name: string, entry: Entry, place: Place): Promise<void> {
  const path = scene.resolve(entry.file);
  const pages = /\.json$/i.test(path) ? await readPages(scene, path) : undefined;
  if (pages && entry.grid) throw new Error('an atlas lists its own frames. Remove "grid".');
  const files = pages?.map(({ image }) => image) ?? [path];
  const sizes = await Promise.all(files.map((file) => readAs(scene, file, imageSize)));
  const sheet = pages ? joinPages(pages) : cutGrid(sizes[0], entry.grid);

  const { pixelArt, transparent } = entry;
  for (const [page, file] of files.entries()) {
    const image = { file, ...sizes[page], pixelArt, ...(transparent && { transparent }) };
    scene.addRow(Images, pageName(name, page), image, place);
  }
  scene.addRow(Frames, name, { image: name, ...sizes[0] }, place);
  addFrames(scene, name, sheet, sizes, place);
  addClips(scene, name, sheet, entry, place);
}

/** Those of an atlas's file and of every file that it leads to, with their pictures' paths resolved. */
async function readPages(scene: Expansion, first: string): Promise<AtlasPage[]> {
  const pages: AtlasPage[] = [];
  // The set grows as files turn up.
  const paths = new Set([first]);
  for (const path of paths) {
    const read = await readAs(scene, path, (bytes) => readAtlas(scene.fileName(path), bytes)).catch(
      (thrown) => {
        if (path === first || thrown instanceof FileError) throw thrown;
        // Version 0.1.0 read only the page that a scene names, so a game may hold no other.
        globalThis.console?.warn(`A page of an atlas is left out: ${messageOf(thrown)}`);
        return [];
      },
    );
    for (const page of read) {
      if (pages.push({ ...page, image: scene.resolve(page.image, path) }) > MOST_PAGES) {
        throw new Error(`the atlas has more than the limit of ${MOST_PAGES} pages. Split it.`);
      }
      for (const related of page.related ?? []) paths.add(scene.resolve(related, path));
    }
  }
  return pages;
}

/** The row of Images. */
function pageName(name: string, page: number): string {
  return page === 0 ? name : `${name}#${page}`;
}

function addFrames(
  scene: Expansion,
  image: string,
  sheet: Sheet,
  sizes: readonly Size[],
  place: Place,
): void {
  for (const [name, { page = 0, ...frame }] of sheet.frames) {
    const size = sizes[page];
    const [across, down] = frame.rotated
      ? [frame.height, frame.width]
      : [frame.width, frame.height];
    if (frame.x + across > size.width || frame.y + down > size.height) {
      throw new Error(
        `the frame "${name}" reaches outside the picture's ${size.width} by ${size.height} pixels. Export the two together.`,
      );
    }
    scene.addRow(Frames, `${image}/${name}`, { image: pageName(image, page), ...frame }, place);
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
    const frames = listed.flatMap((frame) => {
      if (typeof frame === "string") return matching(frame, sheet).map((it) => `${image}/${it}`);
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

/** What matches no frame is left as it is, for the check of clips to report. */
function matching(written: string, { frames }: Sheet): string[] {
  if (!written.endsWith("*") || frames.has(written)) return [written];
  const found = [...frames.keys()].filter((name) => name.startsWith(written.slice(0, -1)));
  return found.length > 0 ? inNumberOrder(found) : [written];
}
