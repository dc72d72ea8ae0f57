import { defineCheck, definePlugin, defineSystem, type World } from "tickloom";
import { Position } from "tickloom/components/motion";
import { MainViewport, Viewport } from "tickloom/components/viewports";
import { aim, keepInLimits, trail } from "../graphics/steer.ts";

const steerViewports = defineSystem({
  name: "steerViewports",
  presentation: true,
  run(world) {
    const viewports = world.columns(Viewport);
    for (const id of world.query(Viewport)) {
      const target = targetOf(world, id);
      const viewport = world.get(id, Viewport);
      if (target && target === viewport.aimedAt) trail(world, viewports, id, target, viewports, id);
      else if (target) {
        const { x, y } = world.read(target, Position);
        aim(viewports, id, x + viewport.offsetX, y + viewport.offsetY);
        viewport.aimedAt = target;
      }
      keepInLimits(viewports, id);
    }
  },
});

function targetOf(world: World, id: number): number {
  const { target } = world.get(id, Viewport);
  return target && world.has(target, Position) ? target : 0;
}

const viewportsCanShow = defineCheck(Viewport, (world, places) => {
  for (const id of world.query(Viewport)) {
    const { screenX, screenY, screenWidth, screenHeight, ...rest } = world.read(id, Viewport);
    const place = places.entity(id);
    const sides = [
      ["screenX", screenX, "screenWidth", screenWidth],
      ["screenY", screenY, "screenHeight", screenHeight],
    ] as const;
    for (const [from, start, size, length] of sides) {
      // Thirds and tenths do not add up exactly.
      if (start + length <= 1.001) continue;
      const sum = Number((start + length).toFixed(3));
      place.report(
        `its Viewport runs off the screen: "${from}" and "${size}" add up to ${sum}. Keep the sum to 1.`,
      );
    }
    if (rest.lowestLayer > rest.highestLayer) {
      place.report(
        `its Viewport shows no layer: "lowestLayer" is ${rest.lowestLayer} and "highestLayer" is ${rest.highestLayer}. Swap them.`,
      );
    }
    if (rest.target && !targetOf(world, id)) {
      place.report('the "target" of its Viewport has no Position to follow. Give it one.');
    }
  }
});

/** Further cameras, for split screens and minimaps. */
export const viewports = definePlugin({
  name: "viewports",
  components: [Position, Viewport],
  resources: [MainViewport],
  checks: [viewportsCanShow],
  present: [steerViewports],
});
