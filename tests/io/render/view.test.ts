import { Camera } from "tickloom/components/graphics";
import { expect, test } from "vitest";
import { viewOf } from "../../../io/render/view.ts";
import { play } from "../../support/play.ts";

async function shown(camera: object, clientWidth: number, clientHeight: number, pan = 0) {
  const resources = { Camera: { width: 320, height: 180, ...camera } };
  const { world } = await play({ resources, entities: [] });
  const canvas = { clientWidth, clientHeight } as HTMLCanvasElement;
  const view = viewOf(world.read(Camera), { x: pan, y: 0, zoom: 1 }, canvas, 1);
  return {
    left: view.x - (view.width / 2 - view.barX) / view.scale,
    top: view.y + (view.height / 2 - view.barY) / view.scale,
  };
}

test.each([{ fit: "contain" }, { fit: "contain", zoom: 2 }, { fit: "letterbox" }, { fit: "none" }])(
  "a wide or a tall canvas shows nothing past the limits: %o",
  async (camera) => {
    expect((await shown({ ...camera, left: 0 }, 2560, 1080)).left).toBeCloseTo(0);
    expect((await shown({ ...camera, top: 0 }, 320, 800)).top).toBeCloseTo(0);
  },
);

test("a canvas that is wider than the limits is centred on them", async () => {
  expect((await shown({ left: 0, right: 400 }, 3000, 1080)).left).toBeCloseTo(-50);
});

test("the person watching can still pan past the limits", async () => {
  expect((await shown({ left: 0 }, 2560, 1080, -30)).left).toBeCloseTo(-30);
});
