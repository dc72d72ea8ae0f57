import {
  defineCheck,
  defineComponent,
  definePlugin,
  defineSceneKey,
  defineSystem,
  f32,
  z,
} from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { ballistics } from "tickloom/systems/ballistics";

/** A band of heights in which the air moves. `push` is in units a second, each second. */
export const Gust = defineComponent("Gust", { bottom: f32(), top: f32(), push: f32() });

const blow = defineSystem({
  name: "blow",
  run(world) {
    const { bottom, top, push } = world.columns(Gust);
    const { y } = world.columns(Position);
    const { x: speed } = world.columns(Velocity);
    for (const gust of world.query(Gust)) {
      for (const id of world.query(Position, Velocity)) {
        if (y[id] >= bottom[gust] && y[id] < top[gust]) speed[id] += push[gust] * world.deltaTime;
      }
    }
  },
});

/** `"wind": [2, -5]` is a gust for every ten units of height, from the ground up. */
const windKey = defineSceneKey("wind", z.array(z.number()), (pushes, scene) => {
  pushes.forEach((push, band) => {
    scene.addEntity({ components: { Gust: { bottom: 10 * band, top: 10 * band + 10, push } } });
  });
});

const gustsAreUpright = defineCheck(Gust, (world, places) => {
  for (const id of world.query(Gust)) {
    const { bottom, top } = world.read(id, Gust);
    if (top <= bottom) places.entity(id).report('a gust\'s "top" must be above its "bottom".');
  }
});

export const wind = definePlugin({
  name: "wind",
  requires: [ballistics],
  components: [Gust],
  sceneKeys: [windKey],
  checks: [gustsAreUpright],
  early: [blow],
});
