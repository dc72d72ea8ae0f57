import { Scene } from "three";
import { secondsSince } from "tickloom";
import { OnScreen } from "tickloom/components/graphics";
import { ThreeObject } from "tickloom/components/three-objects";
import { type Curtain, disposeCurtain } from "../../curtain.ts";
import type { Feature, FeatureContext, LayeredObject } from "../../feature.ts";
import type { View } from "../../view.ts";
import { Poses } from "./poses.ts";
import { Studio } from "./studio.ts";
import { Ties } from "./ties.ts";

export { threeObjects as plugin } from "tickloom/systems/three-objects";

/** The objects of one layer, which light and hide each other. They are in order of entity id. */
interface Sheet extends LayeredObject {
  readonly scene: Scene;
  readonly object: Curtain;
}

export function create(context: FeatureContext): Feature {
  const { world, gl } = context;
  const ties = new Ties(context);
  const poses = new Poses(world);
  const studio = new Studio(gl);
  const sheets = new Map<number, Sheet>();
  let presentView: View;
  let isStale = true;

  function sheetOf(id: number): Sheet {
    const layer = world.columns(ThreeObject).layer[id];
    const onScreen = world.has(id, OnScreen);
    const key = 2 * layer + Number(onScreen);
    const known = sheets.get(key);
    if (known) return known;
    const scene = new Scene();
    const object = studio.curtainFor(scene, onScreen, () => presentView);
    const sheet = { scene, object, layer, onScreen };
    sheets.set(key, sheet);
    return sheet;
  }

  function catchUp(): void {
    isStale = false;
    ties.catchUp();
    for (const { scene } of sheets.values()) scene.children.length = 0;
    for (const id of world.query(ThreeObject)) {
      const tie = ties.byId.get(id);
      if (tie) sheetOf(id).scene.children.push(tie.holder);
    }
  }

  return {
    beginTick: () => poses.beginTick(),
    markStale() {
      isStale = true;
    },
    wantsRedraw: () => ties.haveOtherMakers,
    objects(view, alpha) {
      presentView = view;
      if (isStale || ties.haveOtherMakers) catchUp();
      for (const { id, holder } of ties.byId.values()) poses.place(holder, id, view, alpha);
      ties.update(secondsSince(world, 1, alpha));
      return [...sheets.values()].filter(({ scene }) => scene.children.length > 0);
    },
    dispose() {
      ties.dispose();
      studio.dispose();
      for (const { object } of sheets.values()) disposeCurtain(object);
    },
  };
}
