import { secondsSince, type World } from "tickloom";
import { Shakes } from "tickloom/components/shake";
import type { Feature, FeatureContext } from "../../feature.ts";
import { boxOf, turned, type View, worldAt } from "../../view.ts";

export { cameraShake as plugin } from "tickloom/systems/shake";

export function create({ world }: FeatureContext): Feature {
  return { displace: (view, alpha) => (view.reducedMotion ? view : shaken(world, view, alpha)) };
}

/** Only the strongest shake shows, so that a hundred hits at once do not throw the picture away. */
function shaken(world: World, view: View, alpha: number): View {
  const { id = 0, shakes = true } = view.viewport ?? {};
  const slide = { reach: 0, x: 0, y: 0 };
  const roll = { reach: 0, angle: 0 };
  for (const { tick, seed, values } of world.part(Shakes).current()) {
    const age = secondsSince(world, tick, alpha);
    const isHere = values.viewport === undefined ? shakes : values.viewport === id;
    if (!isHere || age >= values.seconds) continue;
    const left = (1 - age / values.seconds) ** 2;
    const swing = (axis: number) => wobble(age * values.frequency, (seed >>> (axis * 8)) & 0xff);
    if (values.strength * left > slide.reach) {
      slide.reach = values.strength * left;
      slide.x = slide.reach * swing(0);
      slide.y = slide.reach * swing(1);
    }
    if (values.roll * left > roll.reach) {
      roll.reach = values.roll * left;
      roll.angle = roll.reach * swing(2);
    }
  }
  if (slide.reach === 0 && roll.reach === 0) return view;

  // Whole pixels keep text and pixel art sharp.
  const step = view.snaps ? view.scale : 1;
  const pixels = (units: number) => Math.round((units * view.screenScale) / step) * step;
  // It turns about the viewport's middle, which need not be the canvas's.
  const box = boxOf(view);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const pivot = worldAt(view, x + pixels(slide.x), y + pixels(slide.y));
  const angle = view.angle + roll.angle;
  const toMiddle = turned(view.width / 2 - x, view.height / 2 - y, angle);
  return {
    ...view,
    x: pivot.x + toMiddle.x / view.scale,
    y: pivot.y + toMiddle.y / view.scale,
    angle,
  };
}

/** From -1 to 1. Its two waves never fall into step, and `seed` sets where each starts. */
function wobble(swings: number, seed: number): number {
  const turn = 2 * Math.PI * swings;
  return 0.7 * Math.sin(turn + seed) + 0.3 * Math.sin(turn * 0.618 + seed * 2.4);
}
