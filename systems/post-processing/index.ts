import { defineCheck, definePlugin } from "tickloom";
import { Images } from "tickloom/components/graphics";
import { Bloom, ColourGrade, Passes, Vignette } from "tickloom/components/post-processing";
import { passesKey } from "./passes-key.ts";

const lookupIsAStrip = defineCheck(ColourGrade, (world, places) => {
  const { lookup } = world.read(ColourGrade);
  if (lookup === null) return;
  const { width = 0, height = 0 } = world.table(Images).get(lookup);
  if (width === height * height) return;
  places
    .row(Images, lookup)
    .report(
      `is ${width} by ${height}, which is no colour lookup table. Use a strip of as many squares as it is pixels high, such as 256 by 16.`,
    );
});

/** Effects over the whole picture: bloom, a vignette, colour grading and a game's own shaders. */
export const postProcessing = definePlugin({
  name: "post-processing",
  resources: [Bloom, Vignette, ColourGrade],
  tables: [Images, Passes],
  sceneKeys: [passesKey],
  checks: [lookupIsAStrip],
});
