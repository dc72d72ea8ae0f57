export interface Note {
  /** Semitones above A4 (440 Hz), or null for a rest. */
  readonly semitones: number | null;
  /** As a multiple of the tone's duration. */
  readonly length: number;
}

const NOTE = /^(?:([A-G])([#b]?)([0-8])|-)(?::(\d*\.?\d+))?$/;
const FROM_A: Readonly<Record<string, number>> = { C: -9, D: -7, E: -5, F: -4, G: -2, A: 0, B: 2 };
const ACCIDENTALS: Readonly<Record<string, number>> = { "#": 1, b: -1, "": 0 };

/** Reads notes such as `"C4 F#4:2 - | Bb3:0.5"`. Bar lines are for the eye only. */
export function parseNotes(written: string): Note[] {
  const words = written.split(/[\s|,]+/).filter(Boolean);
  if (words.length === 0) throw new Error('expected at least one note, such as "C4".');
  return words.map((word, index) => {
    const [matched, letter, accidental, octave, length = "1"] = NOTE.exec(word) ?? [];
    if (!matched || Number(length) === 0) {
      throw new Error(
        `note ${index + 1}, ${JSON.stringify(word.slice(0, 20))}, cannot be read. Write "C4", "F#5" or "Bb3", "-" for a rest, and "C4:2" for twice as long.`,
      );
    }
    const semitones = letter
      ? FROM_A[letter] + ACCIDENTALS[accidental] + 12 * (Number(octave) - 4)
      : null;
    return { semitones, length: Number(length) };
  });
}
