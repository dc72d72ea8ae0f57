import { defineTable } from "tickloom";
import * as z from "zod/mini";

export const wave = z.enum(["square", "triangle", "sine", "sawtooth", "noise"]);

const tone = z.strictObject({
  wave,
  /** Hertz, or notes as `parseNotes` reads them. */
  pitch: z.union([z.number(), z.string()]),
  /** Seconds of each note. */
  duration: z.number(),
  /** Semitones that each note glides by. */
  slide: z.number(),
  /** The share of noise mixed in, from 0 to 1. */
  noise: z.number(),
});

const cue = z.strictObject({
  /** A path from the scene's file, the paths of one sound in several formats, or a tone. */
  source: z.union([z.string(), z.array(z.string()), tone]),
  volume: z.number(),
  /** By field, the values for which it plays. Music names a field as `Resource.field`. */
  when: z.record(z.string(), z.array(z.unknown())),
  /** The event's field that holds the semitones to raise it by. */
  transposeBy: z.optional(z.string()),
});

export type Tone = z.output<typeof tone>;
export type Cue = z.output<typeof cue>;
export type Source = Cue["source"];

/** By the name of an event, what it plays. */
export const SoundCues = defineTable("SoundCues", z.array(cue));

/** Its one row holds the loops that play together. */
export const MusicLayers = defineTable("MusicLayers", z.array(cue));
export const MUSIC_ROW = "music";
