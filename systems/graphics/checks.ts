import { defineCheck, Not, unknownName } from "tickloom";
import { Animation, Clips, Frames, Images, Sprite } from "tickloom/components/graphics";

export const framesHaveImages = defineCheck(Frames, (world, places) => {
  const images = world.table(Images);
  const frames = world.table(Frames);
  for (const name of frames.names) {
    const { image } = frames.get(name);
    if (!images.has(image)) {
      places.row(Frames, name).report(unknownName("image", image, images.names));
    }
  }
});

export const clipsHaveFrames = defineCheck(Clips, (world, places) => {
  const known = world.table(Frames);
  const clips = world.table(Clips);
  for (const name of clips.names) {
    const { frames, seconds } = clips.get(name);
    const place = places.row(Clips, name);
    for (const frame of frames) {
      if (!known.has(frame)) place.report(unknownName("frame", frame, known.names));
    }
    if (typeof seconds !== "number" && seconds.length !== frames.length) {
      place.report(
        `has ${frames.length} frames but ${seconds.length} times. Give one time, or one for each frame.`,
      );
    }
  }
});

export const animationsHaveSprites = defineCheck(Animation, (world, places) => {
  const [id] = world.query(Animation, Not(Sprite));
  if (id) places.entity(id).report('an Animation needs a Sprite to show it. Add "Sprite": {}.');
});
