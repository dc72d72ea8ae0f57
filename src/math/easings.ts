import { pow } from "./powers.ts";
import { cos, sin } from "./sine.ts";

type Curve = (share: number) => number;

/** The usual amount, which goes a tenth too far. */
const OVERSHOOT = 1.70158;

const quad: Curve = (t) => t * t;
const cubic: Curve = (t) => t * t * t;
const quart: Curve = (t) => t * t * t * t;
const sine: Curve = (t) => 1 - cos((t * Math.PI) / 2);
const expo: Curve = (t) => (pow(2, 10 * t) - 1) / 1023;
const circ: Curve = (t) => 1 - Math.sqrt(1 - t * t);
const back: Curve = (t) => t * t * (t + OVERSHOOT * (t - 1));
const elastic: Curve = (t) => expo(t) * sin(Math.PI * (0.5 + ((t - 1) * 20) / 3));

/** Half an arc and then three whole ones, each a quarter as high as the last, played backward. */
const bounce: Curve = (t) => {
  const time = 11 * (1 - t);
  const arc = (middle: number, height: number) => height - quad((time - middle) / 4);
  return Math.max(arc(0, 1), arc(6, 1 / 4), arc(9, 1 / 16), arc(10.5, 1 / 64));
};

function easeIn(curve: Curve, share: number): number {
  if (share <= 0) return 0;
  return share >= 1 ? 1 : curve(share);
}

function easeOut(curve: Curve, share: number): number {
  return 1 - easeIn(curve, 1 - share);
}

function easeInOut(curve: Curve, share: number): number {
  return share < 0.5 ? easeIn(curve, 2 * share) / 2 : 1 - easeIn(curve, 2 - 2 * share) / 2;
}

/**
 * Curves from a share of the time, 0 to 1, to a share of the way: `easings.backOut(0.5)`. `In` starts
 * gently and `Out` ends gently. They give the same bits on every JavaScript engine.
 */
export const easings = {
  // Saves hold a place in this order, so a new curve goes at the end.
  linear: (share: number) => easeIn((t) => t, share),
  quadIn: (share: number) => easeIn(quad, share),
  quadOut: (share: number) => easeOut(quad, share),
  quadInOut: (share: number) => easeInOut(quad, share),
  cubicIn: (share: number) => easeIn(cubic, share),
  cubicOut: (share: number) => easeOut(cubic, share),
  cubicInOut: (share: number) => easeInOut(cubic, share),
  quartIn: (share: number) => easeIn(quart, share),
  quartOut: (share: number) => easeOut(quart, share),
  quartInOut: (share: number) => easeInOut(quart, share),
  sineIn: (share: number) => easeIn(sine, share),
  sineOut: (share: number) => easeOut(sine, share),
  sineInOut: (share: number) => easeInOut(sine, share),
  expoIn: (share: number) => easeIn(expo, share),
  expoOut: (share: number) => easeOut(expo, share),
  expoInOut: (share: number) => easeInOut(expo, share),
  circIn: (share: number) => easeIn(circ, share),
  circOut: (share: number) => easeOut(circ, share),
  circInOut: (share: number) => easeInOut(circ, share),
  backIn: (share: number) => easeIn(back, share),
  backOut: (share: number) => easeOut(back, share),
  backInOut: (share: number) => easeInOut(back, share),
  elasticIn: (share: number) => easeIn(elastic, share),
  elasticOut: (share: number) => easeOut(elastic, share),
  elasticInOut: (share: number) => easeInOut(elastic, share),
  bounceIn: (share: number) => easeIn(bounce, share),
  bounceOut: (share: number) => easeOut(bounce, share),
  bounceInOut: (share: number) => easeInOut(bounce, share),
};

/** The name of one of the `easings`. */
export type Easing = keyof typeof easings;
