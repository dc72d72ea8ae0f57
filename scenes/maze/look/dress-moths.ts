import {
  defineCache,
  defineEach,
  defineSystem,
  packColour,
  Random,
  type World,
  watch,
} from "tickloom";
import { Clips, Frames, Sprite } from "tickloom/components/graphics";
import { Ghost, GhostEaten, Mode, Walker } from "tickloom/components/maze";
import { Rotation } from "tickloom/components/motion";
import { isBlinking } from "tickloom/systems/maze";
import { Season, Wings } from "./parts.ts";

/** A moth that can be eaten glows, as all else does that can. */
const ALIGHT = packColour("#ffc23e");
const COCOON = "art/7";
const FULL_TURN = 2 * Math.PI;
/** The share of a turn that is left after each tick. */
const TURN_LAG = 0.75;
/** Radians from its heading at which a moth stops turning. */
const SETTLED = 1e-3;
/** Ticks for which a wing beat shows each frame, as a power of two; and likewise a blink. */
const BEAT = 3;
const BLINK = 4;

/** By clip, the codes of its first and last frames. A horde is too many to give each an Animation. */
const wingFrames = defineCache("wing frames", (world) => {
  const clips = world.table(Clips);
  const frames = world.table(Frames);
  const codes = clips.names.flatMap((name) => {
    const names = clips.get(name).frames;
    return [frames.codeOf(names[0]), frames.codeOf(names[names.length - 1])];
  });
  return Uint16Array.from([0, 0, ...codes]);
});

/** Gives a frame to each moth whose id is a multiple of `stride` from `first`. That is a power of two. */
function showWings(world: World, first: number, stride: number): void {
  const { mode } = world.columns(Ghost);
  const { clip } = world.columns(Wings);
  const { frame } = world.columns(Sprite);
  const frames = world.cache(wingFrames);
  const cocoon = world.table(Frames).codeOf(COCOON);
  const { tick } = world;
  for (const { start, end } of world.ranges(Wings, Ghost, Sprite)) {
    for (let id = start + ((first - start) & (stride - 1)); id < end; id += stride) {
      const beat = mode[id] === Mode.waiting ? 1 : ((tick - id) >> BEAT) & 1;
      frame[id] = mode[id] === Mode.returning ? cocoon : frames[clip[id] * 2 + beat];
    }
  }
}

export const spreadWings = defineSystem({
  name: "spreadWings",
  run(world) {
    showWings(world, 0, 1);
    const { mothSpread } = world.resource(Season);
    const { pivotX } = world.columns(Sprite);
    // A generator of its own, so that the look takes nothing from the game's luck.
    const random = new Random(1);
    for (const id of world.query(Wings, Sprite)) pivotX[id] += mothSpread * random.between(-1, 1);
  },
});

/** Moths beat out of step, so only some change their frame in a tick. */
export const beatWings = defineSystem({
  name: "beatWings",
  run: (world) => showWings(world, world.tick, 1 << BEAT),
});

export const spinCocoon = watch(GhostEaten, (world, { ghost }) => {
  if (world.has(ghost, Wings)) world.set(ghost, Sprite, { frame: COCOON });
});

export const dressMoths = defineEach({
  name: "dressMoths",
  components: { ghost: Ghost, walker: Walker, wings: Wings, sprite: Sprite, rotation: Rotation },
  precision: "f32",
  prepare: (world) => ({
    showsFear: Number(!isBlinking(world) || ((world.tick >> BLINK) & 1) === 0),
  }),
  run({ ghost, walker, wings, sprite, rotation }, _, { showsFear }) {
    sprite.tint = ghost.mode === "fleeing" && showsFear === 1 ? ALIGHT : wings.colour;
    const { heading } = walker;
    const quarters = heading === "up" ? 0 : heading === "right" ? 1 : heading === "down" ? 2 : 3;
    const turn = (-quarters * FULL_TURN) / 4 - rotation.angle;
    const shortest = turn - FULL_TURN * Math.floor(turn / FULL_TURN + 0.5);
    // Easing on for ever would end in numbers so small that processors are slow at them.
    if (Math.abs(shortest) > SETTLED) rotation.angle += shortest * (1 - TURN_LAG);
  },
});
