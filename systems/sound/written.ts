import { type Expansion, messageOf, type Place } from "tickloom";
import * as z from "zod/mini";
import { parseNotes } from "./notes.ts";
import { type Source, type Tone, wave } from "./tables.ts";

/** Seconds. A tone is held as samples, and this many take about 60 MB. */
const LONGEST_TONE = 300;
const MOST_LAYERS = 256;
const MOST_FORMATS = 8;

const within = (min: number, max: number) => z.number().check(z.minimum(min), z.maximum(max));
const path = z.string().check(z.minLength(1));

const TONE_KEYS = {
  wave: z.optional(wave),
  pitch: z.optional(z.union([within(10, 20_000), z.string()])),
  notes: z.optional(z.string()),
  duration: z.optional(within(0.001, LONGEST_TONE)),
  slide: z.optional(within(-96, 96)),
  noise: z.optional(within(0, 1)),
};

const soundObject = z.strictObject({
  /** A list is one sound in several formats, of which a browser plays the first that it can. */
  file: z.optional(z.union([path, z.array(path).check(z.minLength(1), z.maxLength(MOST_FORMATS))])),
  ...TONE_KEYS,
  volume: z.optional(within(0, 4)),
  when: z.optional(z.record(z.string(), z.unknown())),
  transposeBy: z.optional(z.string()),
});

/** What a scene may write for an event or as its music: one sound, or several to play together. */
export const writtenSounds = z.union([
  path,
  soundObject,
  z.array(z.union([path, soundObject])).check(z.maxLength(MOST_LAYERS)),
]);

export type WrittenSound = z.output<typeof soundObject>;

/** Each sound in its long form, with the place where it was written. */
export function eachSound(written: z.output<typeof writtenSounds>, place: Place) {
  const longForm = (sound: string | WrittenSound): WrittenSound =>
    typeof sound === "string" ? { file: sound } : sound;
  if (!Array.isArray(written)) return [{ sound: longForm(written), place }];
  return written.map((sound, index) => ({ sound: longForm(sound), place: place.at(index) }));
}

/** Turns written sounds into sources, and reports those that could not play. */
export class SourceReader {
  /** By path, why the file cannot be used, if it cannot. */
  readonly #faults = new Map<string, Promise<string | undefined>>();

  constructor(private readonly scene: Expansion) {}

  async read(sound: WrittenSound, place: Place): Promise<Source> {
    const toneKey = Object.keys(TONE_KEYS).find((key) => key in sound);
    if (sound.file === undefined) {
      if (!toneKey) place.report('a sound needs a "file", or a "wave", "pitch" or "notes".');
      return toneOf(sound, place);
    }
    if (toneKey) place.at(toneKey).reportKey(`"${toneKey}" is for tones, not for a "file".`);
    if (typeof sound.file === "string") return this.#readFile(sound.file, place);
    return Promise.all(
      sound.file.map((file, index) => this.#readFile(file, place.at("file", index))),
    );
  }

  async #readFile(written: string, place: Place): Promise<string> {
    const file = this.scene.resolve(written);
    if (!this.#faults.has(file)) this.#faults.set(file, this.#faultOf(file));
    const fault = await this.#faults.get(file);
    if (fault) place.report(`cannot read the sound "${this.scene.fileName(file)}": ${fault}`);
    return file;
  }

  #faultOf(file: string): Promise<string | undefined> {
    return this.scene
      .readFile(file)
      .then((bytes) => (bytes.length === 0 ? "the file is empty." : undefined), messageOf);
  }
}

function toneOf(sound: WrittenSound, place: Place): Tone {
  const { wave = "square", notes, duration = 0.1, slide = 0, noise = 0 } = sound;
  const pitch = notes ?? sound.pitch ?? 440;
  if (notes !== undefined && sound.pitch !== undefined) {
    place.at("pitch").reportKey('a tone has a "pitch" or "notes", not both.');
  }
  const problem = typeof pitch === "string" && notesProblem(pitch, duration);
  if (problem) place.at(notes === undefined ? "pitch" : "notes").report(problem);
  return { wave, pitch, duration, slide, noise };
}

function notesProblem(notes: string, duration: number): string | undefined {
  try {
    const seconds = duration * parseNotes(notes).reduce((sum, { length }) => sum + length, 0);
    if (seconds <= LONGEST_TONE) return undefined;
    return `these notes last ${Math.ceil(seconds)} seconds, and the limit is ${LONGEST_TONE}. Use a file.`;
  } catch (thrown) {
    return messageOf(thrown);
  }
}
