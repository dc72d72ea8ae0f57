import { defineEach } from "tickloom";
import { Position, Velocity } from "tickloom/components/motion";
import { Bird, Cloud, placeIn } from "./cloud.ts";
import { whereTheHawkIs } from "./hawk.ts";

// The view shows this file from here on, so its lines are short.
export const flock = defineEach({
  name: "flock",
  components: { bird: Bird, at: Position, go: Velocity },
  resources: { cloud: Cloud },
  neighbours: {
    at: Position,
    within: 2,
    components: { bird: Bird, go: Velocity },
  },
  precision: "f32",
  prepare: whereTheHawkIs,
  run({ bird, at, go, cloud }, context, hawk) {
    const { neighbours, input, deltaTime } = context;
    const steer = (x: number, y: number, by: number) => {
      go.x += x * by * deltaTime;
      go.y += y * by * deltaTime;
    };
    const flee = (from: { x: number; y: number }) => {
      const x = at.x - from.x;
      const y = at.y - from.y;
      const fear = 1 - (x * x + y * y) / (75 * 75);
      if (fear > 0) steer(x, y, 45 * fear * fear);
    };

    // Keep apart from the others, and match their pace.
    const near = { count: 0, x: 0, y: 0, vx: 0, vy: 0 };
    for (const other of neighbours) {
      near.count++;
      near.x += other.dx;
      near.y += other.dy;
      near.vx += other.go.x - go.x;
      near.vy += other.go.y - go.y;
    }
    steer(near.x, near.y, -4);
    steer(near.vx, near.vy, 3 / (near.count + 1));

    // Follow the cloud, and flee from danger.
    const home = placeIn(cloud, bird);
    steer(home.x - at.x, home.y - at.y, bird.haste);
    flee(hawk);
    if (input.held("scare")) flee(input.pointer);
    steer(go.x, go.y, -1.6);
    at.x += go.x * deltaTime;
    at.y += go.y * deltaTime;
  },
});
