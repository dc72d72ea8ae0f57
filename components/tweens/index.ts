// Tweens move numeric and colour fields over time. A scene names them under "tweens", and an
// entity's Tween plays them.
import {
  bool,
  defineComponent,
  defineEvent,
  defineResource,
  defineTable,
  type Easing,
  easings,
  entity,
  f32,
  f64,
  list,
  row,
} from "tickloom";
import * as z from "zod/mini";

const LONGEST_SECONDS = 1e9;
const MOST_STEPS = 1000;

const seconds = z.number().check(z.nonnegative(), z.maximum(LONGEST_SECONDS));

/** By the name of a component or a resource, and then of a field. */
const targets = z.record(
  z.string(),
  z.record(
    z.string(),
    z.unknown(),
    'name a component and then its fields, as in { "Position": { "x": 3 } }.',
  ),
);

const step = {
  /** Where the fields end. */
  to: z.optional(targets),
  /** Where they start. By default, where they are. */
  from: z.optional(targets),
  /** How far they go, on top of whatever else moves them. */
  by: z.optional(targets),
  /** A step that moves nothing waits for this long. */
  seconds: z.optional(seconds),
  ease: z.optional(z.enum(Object.keys(easings) as Easing[])),
  /** Seconds before it starts. */
  delay: z.optional(seconds),
};

/** The scene's tweens by name, written under `"tweens"`. Each is one step, or has `steps`. */
export const Tweens = defineTable(
  "tweens",
  z.strictObject({
    ...step,
    /** One after another. One that is `together` starts with the step before it. */
    steps: z.optional(
      z
        .array(z.strictObject({ ...step, together: z.optional(z.boolean()) }))
        .check(z.minLength(1), z.maxLength(MOST_STEPS)),
    ),
    /** How many more times it plays. */
    repeat: z.optional(z.union([z.int().check(z.nonnegative()), z.literal("forever")])),
    /** Each play goes there and back. */
    yoyo: z.optional(z.boolean()),
    /** An event to emit at the end. If it has a field `entity`, that is the tweened one. */
    emit: z.optional(z.string()),
    /** Despawns the entity at the end. */
    despawn: z.optional(z.boolean()),
    /** Goes on while `Tweening.paused` is set, as a menu's should. */
    ignoresPause: z.optional(z.boolean()),
  }),
  { topLevel: true },
);

/** Plays some of the scene's tweens on its entity, side by side. */
export const Tween = defineComponent("Tween", {
  /** Add a name to start that tween, and take it out to cancel it. One that ends takes itself out. */
  play: list(row(Tweens)),
  /** Seconds that each waits at its start, on top of its own delay. */
  delay: f32(0, { min: 0 }),
  /** 2 makes those that start from now on take half as long. */
  speed: f32(1, { min: 0.001 }),
  /** Those of `play` that have been started, to notice a change. */
  started: { ...list(row(Tweens)), hidden: true },
});

/** The state of all tweens at once. */
export const Tweening = defineResource("Tweening", {
  /** Holds every tween where it is, but for those that have `ignoresPause`. */
  paused: bool(),
});

/** A tween has reached its end. One that was cancelled, or whose entity is gone, emits nothing. */
export const TweenEnded = defineEvent("TweenEnded", {
  /** 0 for a tween of a resource. */
  entity: entity(),
  /** Null for one that was written in code. */
  name: row(Tweens),
  /** What `tween` gave. */
  handle: f64(),
});
