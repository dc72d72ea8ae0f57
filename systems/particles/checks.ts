import { defineCheck, unknownName, type World } from "tickloom";
import { Clips, Frames } from "tickloom/components/graphics";
import { type ParticleEffect, Particles } from "tickloom/components/particles";
import { checkCues } from "../cues/cues.ts";
import { framesOf } from "./frames.ts";
import { longestLife, MOST_PARTICLES } from "./timing.ts";

type Problem = readonly [key: keyof ParticleEffect | undefined, message: string];

export const effectsCanShow = defineCheck(Particles, (world, places) => {
  const effects = world.table(Particles);
  for (const name of effects.names) {
    const effect = effects.get(name);
    const place = places.row(Particles, name);
    for (const [key, message] of [...birthProblems(effect), ...pictureProblems(world, effect)]) {
      (key ? place.at(key) : place).report(message);
    }
    checkCues(world, effect.on, place, "place");
  }
});

function* birthProblems(effect: ParticleEffect): Iterable<Problem> {
  const { count, rate, every, shape } = effect;
  if (count === 0 && every !== undefined)
    yield ["every", 'there is no burst to repeat. Add a "count".'];
  else if (count === 0 && rate === 0)
    yield [undefined, 'has no particles. Give it a "count" or a "rate".'];
  const life = longestLife(effect);
  const living = Math.ceil(rate * life) + count * (every ? Math.ceil(life / every) : 1);
  if (living > MOST_PARTICLES) {
    yield [
      undefined,
      `would have ${living} particles alive at once, and the limit is ${MOST_PARTICLES}. Use fewer, or shorten their "life".`,
    ];
  }
  if (shape && "radius" in shape && shape.innerRadius > shape.radius) {
    yield [
      "shape",
      `"innerRadius" is ${shape.innerRadius}, which is more than the "radius" of ${shape.radius}.`,
    ];
  }
}

function* pictureProblems(world: World, effect: ParticleEffect): Iterable<Problem> {
  const { clip, frames } = effect;
  const [clips, known] = [world.table(Clips), world.table(Frames)];
  if (clip === undefined) {
    for (const name of new Set(framesOf(world, effect))) {
      if (!known.has(name)) yield ["frames", unknownName("frame", name, known.names)];
    }
  } else if (frames !== undefined) yield ["clip", 'an effect has "frames" or a "clip", not both.'];
  else if (!clips.has(clip)) yield ["clip", unknownName("clip", clip, clips.names)];
}
