import { Timeline } from "tickloom";
import { Camera } from "tickloom/components/graphics";
import { Position } from "tickloom/components/motion";
import { expect, test } from "vitest";
import { play } from "../../support/play.ts";

async function follow(CameraTarget: object, camera = {}) {
  const engine = await play({
    resources: { Camera: { width: 100, height: 50, ...camera } },
    entities: [{ components: { Position: { x: 10, y: 5 }, CameraTarget } }],
  });
  const centre = () => [engine.world.resource(Camera).x, engine.world.resource(Camera).y];
  const moveTo = (x: number, y: number) => {
    engine.edit((world) => world.set(1, Position, { x, y }));
    engine.step();
    return centre();
  };
  return { engine, centre, moveTo };
}

test("the camera starts on its target and moves only once that leaves the slack", async () => {
  const { centre, moveTo } = await follow({ slackX: 20, offsetY: 3 });
  expect(centre()).toEqual([10, 8]);
  expect(moveTo(29, 0)).toEqual([10, 3]);
  expect(moveTo(-50, 0)).toEqual([-30, 3]);
});

test("the view stays inside its limits at its zoom, and is centred on ones too narrow", async () => {
  const limits = { left: 0, right: 300, bottom: 0, top: 20, zoom: 2 };
  const { centre, moveTo } = await follow({}, limits);
  expect(centre()).toEqual([25, 10]);
  expect(moveTo(150, 99)).toEqual([150, 10]);
  expect(moveTo(999, -99)).toEqual([275, 10]);
});

test("a lagging camera trails by that many seconds, and rewinds", async () => {
  const engine = await play({
    plugins: ["ballistics"],
    entities: [
      {
        components: {
          Position: {},
          Velocity: { x: 60 },
          Ballistic: {},
          CameraTarget: { lag: 0.25 },
        },
      },
    ],
  });
  const timeline = new Timeline(engine);
  engine.step(20);
  const then = engine.world.read(Camera);
  engine.step(280);
  expect(engine.world.read(Camera).x).toBeCloseTo(300 - 15, 2);
  timeline.seek(20);
  expect(engine.world.read(Camera)).toEqual(then);
});

test.each([Number.NaN, Infinity])("the camera waits while its target is at %d", async (lost) => {
  const { moveTo } = await follow({});
  expect(moveTo(lost, 7)).toEqual([10, 7]);
  expect(moveTo(20, 7)).toEqual([20, 7]);
});

test("a camera that was put nowhere goes back to its target", async () => {
  const { engine, moveTo } = await follow({ lag: 1 });
  engine.edit((world) => Object.assign(world.resource(Camera), { x: Number.NaN, y: -Infinity }));
  expect(moveTo(20, 7)).toEqual([20, 7]);
});
