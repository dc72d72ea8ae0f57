import { definePlugin } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Blend, Depth, Layers, Mask, Masked, Parallax } from "tickloom/components/layers";
import { Position } from "tickloom/components/motion";
import { layersCanBeSorted, maskedNameMasks, masksHaveDrawables } from "./checks.ts";
import { followMigrations } from "./migration.ts";

/** Sorted layers, blend modes, parallax and masks. It has no systems: the renderer does it all. */
export const layers = definePlugin({
  name: "layers",
  components: [Position, Parent, Depth, Blend, Parallax, Mask, Masked],
  tables: [Layers],
  followMigrations,
  checks: [layersCanBeSorted, masksHaveDrawables, maskedNameMasks],
});
