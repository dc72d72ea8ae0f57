// Scenery is no entities, so no feed holds it:
//
// - `cull` lists the tiles near a view;
// - a `sheet` keeps those of one entity on the GPU, as columns that the sprite shader reads;
// - `interleave` cuts their calls and a sorted layer's into one another.

import { Frames } from "tickloom/components/graphics";
import { Scenery } from "tickloom/components/scenery";
import type { Feature, FeatureContext, PaintCall } from "../../feature.ts";
import { interleave } from "./interleave.ts";
import { Sheet } from "./sheet.ts";

export { scenery as plugin } from "tickloom/systems/scenery";

export function create(context: FeatureContext): Feature {
  const { world, images, atlas } = context;
  const sheets = new Map<number, Sheet>();

  function followEntities(): void {
    const { data } = world.columns(Scenery);
    const ids = world.query(Scenery).filter((id) => data[id] !== 0);
    for (const [id, sheet] of sheets) {
      if (ids.includes(id) && sheet.data === data[id]) continue;
      sheet.dispose();
      sheets.delete(id);
    }
    for (const id of ids) if (!sheets.has(id)) sheets.set(id, new Sheet(context, id, data[id]));
  }

  return {
    insert(calls, view) {
      if (!images.pictures) return calls;
      followEntities();
      atlas.show(images.pictures);
      const byLayer = new Map<number, PaintCall[]>();
      for (const id of world.query(Scenery)) {
        const call = sheets.get(id)?.callFor(view);
        if (call) byLayer.set(call.batch.layer, [...(byLayer.get(call.batch.layer) ?? []), call]);
      }
      atlas.update(world.table(Frames));
      const isOn = (layer: number) => (call: PaintCall) =>
        call.batch.layer === layer && !call.feed?.onScreen;
      return [
        ...[...byLayer].flatMap(([layer, own]) =>
          interleave([...own, ...calls.filter(isOn(layer))]),
        ),
        ...calls.filter(({ batch, feed }) => feed?.onScreen || !byLayer.has(batch.layer)),
      ];
    },
    dispose() {
      for (const sheet of sheets.values()) sheet.dispose();
    },
  };
}
