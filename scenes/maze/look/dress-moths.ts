import { defineCache, defineSystem, packColour } from "tickloom";
import { Clips, Frames, Sprite } from "tickloom/components/graphics";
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

export const dressMoths = defineSystem({
  name: "dressMoths",
  run(world) {
    const { mode } = world.columns(Ghost);
    const { heading } = world.columns(Walker);
    const { clip, colour } = world.columns(Wings);
    const { frame, tint } = world.columns(Sprite);
    const { angle } = world.columns(Rotation);
    const frames = world.cache(wingFrames);
    const cocoon = world.table(Frames).codeOf(COCOON);
    const { tick } = world;
    const showsFear = !isBlinking(world) || ((tick >> BLINK) & 1) === 0;
    const ids = world.query(Wings, Ghost, Rotation);
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      const beat = mode[id] === Mode.waiting ? 1 : ((tick + id * 3) >> BEAT) & 1;
      frame[id] = mode[id] === Mode.returning ? cocoon : frames[clip[id] * 2 + beat];
      tint[id] = mode[id] === Mode.fleeing && showsFear ? ALIGHT : colour[id];
      const turn = (-heading[id] * FULL_TURN) / 4 - angle[id];
      angle[id] += (turn - FULL_TURN * Math.floor(turn / FULL_TURN + 0.5)) * (1 - TURN_LAG);
    }
  },
});
