import { defineComponent, defineEvent, entity, f32, text } from "tickloom";

/** Flies under Gravity, and bounces off Bounds and rackets without losing energy. */
export const Ball = defineComponent("Ball", { radius: f32(1, { min: 0.001 }) });

/** A box that moves sideways. Its Position is its lower-left corner. */
export const Racket = defineComponent("Racket", {
  width: f32(10, { min: 0 }),
  height: f32(1, { min: 0 }),
  /** Units a second. */
  speed: f32(5, { min: 0 }),
  /** Units a second, each second. By default it reaches its speed at once. */
  acceleration: f32(Infinity, { min: 0 }),
  /** The axis in the scene's "input" that steers it. */
  axis: text("move"),
});

/** The run stops, with the outcome `"missed"`, when this ball is missed. */
export const SuddenDeath = defineComponent("SuddenDeath", {});

/** The ball, and where its centre was at the moment of contact. */
const contact = { ball: entity(), x: f32(), y: f32() };

/** The ball has bounced off a racket. */
export const RacketHit = defineEvent("RacketHit", {
  ...contact,
  racket: entity(),
  /** Where along the racket: -1 is its left end and 1 its right. */
  offset: f32(),
  /** The upward part of the surface's direction: 1 on top, 0 on a side, between on a corner. */
  normalY: f32(),
});

/** The ball met the left, right or top of Bounds. */
export const WallHit = defineEvent("WallHit", contact);

/** The ball met the ground, which is the bottom of Bounds. */
export const Missed = defineEvent("Missed", contact);
