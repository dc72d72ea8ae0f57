import { defineCheck } from "tickloom";
import { Parent } from "tickloom/components/hierarchy";
import { Position } from "tickloom/components/motion";
import { Lineage } from "./lineage.ts";

export const parentsFormNoCycle = defineCheck(Parent, (world, places) => {
  const lineage = new Lineage(world);
  lineage.sort(world.find(Parent), (id) => places.entity(id).report(lineage.describeCycle(id)));
});

/** A Parent with no offset may be there only to share a lifetime, and needs no Position. */
export const childrenHavePositions = defineCheck(Parent, (world, places) => {
  const { entity, x, y } = world.columns(Parent);
  for (const id of world.find(Parent)) {
    const parent = entity.get(id);
    if (parent === 0 || (x[id] === 0 && y[id] === 0)) continue;
    const lacking = [id, parent].find((each) => !world.has(each, Position));
    if (!lacking) continue;
    const whose = lacking === id ? "this entity" : `its parent, ${world.describe(parent)}`;
    places.entity(id).report(`Parent has an offset, so add "Position": {} to ${whose}.`);
    return;
  }
});
