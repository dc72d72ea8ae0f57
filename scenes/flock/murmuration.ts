import { cos, defineEach, definePlugin, sin } from "tickloom";
import { Position, Rotation, Velocity } from "tickloom/components/motion";
import { Bird, billow, Cloud, placeIn } from "./cloud.ts";
import { flock } from "./flock.ts";
import { Hawk, hunt } from "./hawk.ts";

const gather = defineEach({
  name: "gather",
  components: { bird: Bird, position: Position },
  resources: { cloud: Cloud },
  run({ bird, position, cloud }, { random }) {
    const angle = 2 * Math.PI * random();
    // An even disc, with a few stragglers outside it.
    const radius = 0.95 * Math.sqrt(random()) + 0.4 * random() * random() * random();
    bird.u = radius * cos(angle);
    bird.v = radius * sin(angle);
    const home = placeIn(cloud, bird);
    position.x = home.x;
    position.y = home.y;
  },
});

export const murmuration = definePlugin({
  name: "murmuration",
  components: [Bird, Hawk, Position, Velocity, Rotation],
  resources: [Cloud],
  setup: [billow, gather],
  update: [billow, hunt, flock],
});
