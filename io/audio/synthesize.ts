import { Random } from "tickloom";
import { parseNotes } from "../../systems/sound/notes.ts";
import type { Tone } from "../../systems/sound/tables.ts";

/** Leaves room for four tones at once before the sum clips. */
const PEAK = 0.25;
/** Seconds. A note that starts at full level clicks. */
const ATTACK = 0.002;
/** Noise changes this many times a cycle, so that its pitch runs from a rumble to a hiss. */
const NOISE_STEPS = 8;
const A4 = 440;

/** A wave's level at `phase`, from 0 to 1, which grows by `step` each sample. */
const WAVES: Record<Tone["wave"], (phase: number, step: number) => number> = {
  sine: (phase) => Math.sin(2 * Math.PI * phase),
  triangle: (phase) => 1 - 4 * Math.abs(phase - 0.5),
  sawtooth: (phase, step) => 2 * phase - 1 - softenJump(phase, step),
  square: (phase, step) =>
    (phase < 0.5 ? 1 : -1) + softenJump(phase, step) - softenJump((phase + 0.5) % 1, step),
  noise: () => 0,
};

/** The samples of a tone. Each note starts at once and fades to nothing, so a loop has no seam. */
export function synthesize(tone: Tone, sampleRate: number): Float32Array<ArrayBuffer> {
  const notes =
    typeof tone.pitch === "number"
      ? [{ semitones: 12 * Math.log2(tone.pitch / A4), length: 1 }]
      : parseNotes(tone.pitch);
  const sampleAt = (lengths: number) => Math.round(lengths * tone.duration * sampleRate);
  const total = notes.reduce((sum, { length }) => sum + length, 0);
  const samples = new Float32Array(Math.max(1, sampleAt(total)));
  const random = new Random(1);
  let elapsed = 0;
  for (const { semitones, length } of notes) {
    const span = samples.subarray(sampleAt(elapsed), sampleAt(elapsed + length));
    if (semitones !== null) writeNote(span, tone, A4 * 2 ** (semitones / 12), sampleRate, random);
    elapsed += length;
  }
  return samples;
}

function writeNote(span: Float32Array, tone: Tone, hertz: number, rate: number, random: Random) {
  const wave = WAVES[tone.wave];
  const noiseShare = tone.wave === "noise" ? 1 : tone.noise;
  const glide = 2 ** (tone.slide / 12 / span.length);
  let step = hertz / rate;
  let phase = 0;
  let noise = 0;
  let noisePhase = 1;
  for (let index = 0; index < span.length; index++) {
    if (noisePhase >= 1) noise = random.between(-1, 1);
    // Above half the sample rate a wave folds back as a false, lower one.
    const pitched = step < 0.5 ? wave(phase, step) : 0;
    const envelope = Math.min(1, index / (ATTACK * rate)) * (1 - index / span.length);
    span[index] = PEAK * envelope * (pitched + (noise - pitched) * noiseShare);
    phase = (phase + step) % 1;
    noisePhase = (noisePhase % 1) + step * NOISE_STEPS;
    step *= glide;
  }
}

/** Rounds off a wave's jump at phase 0 (PolyBLEP); a bare jump aliases into a harsh buzz. */
function softenJump(phase: number, step: number): number {
  if (phase < step) return -((1 - phase / step) ** 2);
  return phase > 1 - step ? (1 - (1 - phase) / step) ** 2 : 0;
}
