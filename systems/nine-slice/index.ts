import { defineCheck, definePlugin } from "tickloom";
import { Frames } from "tickloom/components/graphics";
import { NineSlice } from "tickloom/components/nine-slice";

const AXES = [
  ["left", "right", "width"],
  ["top", "bottom", "height"],
] as const;

const bordersLeaveAMiddle = defineCheck(NineSlice, (world, places) => {
  for (const id of world.query(NineSlice)) {
    const panel = world.read(id, NineSlice);
    if (panel.frame === null) continue;
    const row = world.table(Frames).get(panel.frame);
    const whole = row.trim ?? row;
    const crowded = AXES.find(([start, end, side]) => panel[start] + panel[end] >= whole[side]);
    if (!crowded) continue;
    const [start, end, side] = crowded;
    places
      .entity(id)
      .report(
        `NineSlice's "${start}" (${panel[start]}) and "${end}" (${panel[end]}) leave no middle in the frame "${panel.frame}", whose ${side} is ${whole[side]}. Borders are in pixels of the frame; to draw them larger, raise "pixelSize".`,
      );
    return;
  }
});

/** Panels of any size, made from one small picture. */
export const nineSlice = definePlugin({
  name: "nine-slice",
  components: [NineSlice],
  checks: [bordersLeaveAMiddle],
});
