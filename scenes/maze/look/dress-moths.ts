import { defineCache, defineEach, defineSystem, packColour } from "tickloom";
import { Clips, Frames, Sprite } from "tickloom/components/graphics";
import { Direction } from "tickloom/components/grid";
import { Ghost, Mode, Walker } from "tickloom/components/maze";
import { Rotation } from "tickloom/components/motion";
import { isBlinking } from "tickloom/systems/maze";
import { Wings } from "./parts.ts";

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

export const beatWings = defineSystem({
  name: "beatWings",
  run(world) {
    const { mode } = world.columns(Ghost);
    const { clip } = world.columns(Wings);
    const { frame } = world.columns(Sprite);
    const frames = world.cache(wingFrames);
    const cocoon = world.table(Frames).codeOf(COCOON);
    const { waiting, returning } = Mode;
    const { tick } = world;
    for (const { start, end } of world.ranges(Wings, Ghost, Sprite)) {
      for (let id = start; id < end; id++) {
        const beat = mode[id] === waiting ? 1 : ((tick + id * 3) >> BEAT) & 1;
        frame[id] = mode[id] === returning ? cocoon : frames[clip[id] * 2 + beat];
      }
    }
  },
});

export const dressMoths = defineEach({
  name: "dressMoths",
  components: { ghost: Ghost, walker: Walker, wings: Wings, sprite: Sprite, rotation: Rotation },
  precision: "f32",
  prepare: (world) => ({ showsFear: Number(!isBlinking(world) || ((world.tick >> BLINK) & 1) === 0) }),
  run({ ghost, walker, wings, sprite, rotation }, _, { showsFear }) {
    sprite.tint = ghost.mode === "fleeing" && showsFear === 1 ? ALIGHT : wings.colour;
    const turn = (-Direction[walker.heading] * FULL_TURN) / 4 - rotation.angle;
    const shortest = turn - FULL_TURN * Math.floor(turn / FULL_TURN + 0.5);
    // Easing on for ever would end in numbers so small that processors are slow at them.
    if (Math.abs(shortest) > SETTLED) rotation.angle += shortest * (1 - TURN_LAG);
  },
});
