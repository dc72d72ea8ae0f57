import { defineCheck, definePlugin, unknownName } from "tickloom";
import { Clips, Frames } from "tickloom/components/graphics";
import { FixedWalls } from "tickloom/components/grid";
import { Scenery, SceneryData } from "tickloom/components/scenery";
import { layers } from "tickloom/systems/layers";

const sceneryCanBeDrawn = defineCheck(Scenery, (world, places) => {
  const [frames, clips] = [world.table(Frames), world.table(Clips)];
  for (const id of world.find(Scenery)) {
    const { data } = world.read(id, Scenery);
    if (data === null) continue;
    const { looks, runs } = world.table(SceneryData).get(data);
    const report = (problem: string) =>
      places.entity(id).report(`the scenery ${JSON.stringify(data)}: ${problem}`);
    for (const { frame, clip } of looks) {
      if (!frames.has(frame)) report(unknownName("frame", frame, frames.names));
      if (clip !== undefined && !clips.has(clip)) report(unknownName("clip", clip, clips.names));
    }
    const isOdd = (tile: number) => tile >>> 0 !== tile || tile > looks.length;
    const odd = runs.find(({ tiles }) => tiles.some(isOdd))?.tiles.find(isOdd);
    if (odd !== undefined) report(`a tile is ${odd}, but its looks go from 1 to ${looks.length}.`);
  }
});

/** Tiles and walls that never change, kept as data instead of entities. It has no systems. */
export const scenery = definePlugin({
  name: "scenery",
  requires: [layers],
  components: [Scenery],
  tables: [SceneryData, FixedWalls],
  checks: [sceneryCanBeDrawn],
});
