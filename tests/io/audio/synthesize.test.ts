import { expect, test } from "vitest";
import { synthesize } from "../../../io/audio/synthesize.ts";
import type { Tone } from "../../../systems/sound/tables.ts";

const RATE = 48_000;

function samplesOf(tone: Partial<Tone>) {
  return synthesize({ wave: "sine", pitch: 440, duration: 1, slide: 0, noise: 0, ...tone }, RATE);
}

/** The pitch between two times, from the count of upward zero crossings. */
function hertzOf(samples: Float32Array, from: number, to: number) {
  const span = samples.subarray(from * RATE, to * RATE);
  return span.filter((level, at) => level > 0 && span[at - 1] <= 0).length / (to - from);
}

const peakOf = (samples: Float32Array) => samples.reduce((a, b) => Math.max(a, Math.abs(b)), 0);

test.each(["sine", "square", "triangle", "sawtooth"] as const)(
  "a %s wave has its pitch and length, and starts and ends in silence",
  (wave) => {
    const samples = samplesOf({ wave, pitch: 300 });
    expect(samples).toHaveLength(RATE);
    expect(Math.abs(hertzOf(samples, 0, 1) - 300)).toBeLessThanOrEqual(1);
    expect(peakOf(samples)).toBeCloseTo(0.25, 1);
    expect(peakOf(Float32Array.of(samples[0], samples[RATE - 1]))).toBeLessThan(1e-4);
  },
);

test("notes follow each other at their lengths, and a rest is silent", () => {
  const samples = samplesOf({ pitch: "A3:2 - A5:2", duration: 0.5 });
  expect(samples).toHaveLength(2.5 * RATE);
  expect(hertzOf(samples, 0, 1)).toBe(220);
  expect(peakOf(samples.subarray(RATE, 1.5 * RATE))).toBe(0);
  expect(hertzOf(samples, 1.5, 2.5)).toBe(880);
});

test("a slide of twelve semitones ends an octave away", () => {
  const samples = samplesOf({ pitch: 1000, slide: 12, duration: 10 });
  expect(hertzOf(samples, 0, 0.125) / 1000).toBeCloseTo(1, 1);
  expect(hertzOf(samples, 9.875, 10) / 2000).toBeCloseTo(1, 1);
});

test("noise never repeats a cycle, and the share of it is mixed in", () => {
  const [pure, mixed, noise] = [0, 0.25, 1].map((share) => samplesOf({ pitch: 480, noise: share }));
  const cycleChange = (samples: Float32Array) =>
    peakOf(samples.slice(1000, 2000).map((level, at) => level - samples[1100 + at]));
  expect(cycleChange(pure)).toBeLessThan(0.001);
  expect(cycleChange(noise)).toBeGreaterThan(0.2);
  expect(mixed[1234]).toBeCloseTo(0.75 * pure[1234] + 0.25 * noise[1234], 6);
  expect(samplesOf({ wave: "noise", pitch: 480 })[1234]).toBeCloseTo(noise[1234], 6);
});

test("a slide past hearing stays within the peak", () => {
  const peak = peakOf(samplesOf({ wave: "square", pitch: 20_000, slide: 96 }));
  expect(peak).toBeLessThanOrEqual(0.25);
});
