import { expect, test } from "vitest";
import { dataUrl, HEIGHT, load, png, sceneOf, useRenderer, WIDTH } from "./render-support.ts";

const show = useRenderer();

const atlas = {
  frames: {
    "ship.png": {
      frame: { x: 1, y: 0, w: 3, h: 2 },
      rotated: true,
      spriteSourceSize: { x: 1, y: 0, w: 3, h: 2 },
      sourceSize: { w: 4, h: 3 },
    },
  },
  meta: { image: "sheet.png" },
};
const files = {
  "quarters.png": png("rg", "b "),
  "large.png": png(
    ...Array(16).fill("rg".repeat(8) + "by".repeat(8)),
    ...Array(16).fill("w ".repeat(16)),
  ),
  "fleet.json": dataUrl("application/json", JSON.stringify(atlas)),
  "sheet.png": png("myrm", "mwgm", "mwbm"),
};

/**
 * Sprites of every kind, some of them over the canvas's edges. A GPU may round a quad's corners to
 * sixteenths of a pixel, so each edge is at an odd sixteenth, where that changes nothing.
 */
function crowd(pixelArt: boolean, more = {}) {
  const either = { pick: [true, false] };
  const around = (side: number) => ({
    pick: Array.from({ length: side + 20 }, (_, pixel) => pixel - side / 2 - 10 + 1 / 16),
  });
  const Sprite = {
    frame: { pick: ["quarters", "large", "fleet/ship"] },
    width: { pick: [3, 6, 12] },
    height: { pick: [0, 3, 9] },
    tint: { pick: ["#fff", "#8fc"] },
    opacity: { pick: [1, 0.6] },
    flipX: either,
    flipY: either,
    flipDiagonal: either,
    pivotX: { pick: [0, 0.5, 1] },
    pivotY: { pick: [0, 0.5, 1] },
  };
  const components = { Position: { x: around(WIDTH), y: around(HEIGHT) }, Sprite, ...more };
  const images = {
    quarters: { file: "quarters.png", pixelArt },
    large: { file: "large.png", pixelArt },
    fleet: { file: "fleet.json", pixelArt },
  };
  return sceneOf([{ count: 1000, pool: true, components }], { images });
}

test("a crowd of small sprites is drawn as points, and looks as it does in quads", async () => {
  const page = await show(sceneOf([]));
  const draw = (zoom: number) =>
    page.evaluate((zoom) => {
      const gl = bed.canvas.getContext("webgl2") as WebGL2RenderingContext;
      let vertices = 0;
      gl.drawArrays = (mode, first, count) => {
        vertices += count;
        WebGL2RenderingContext.prototype.drawArrays.call(gl, mode, first, count);
      };
      bed.renderer.viewer.zoom = zoom;
      bed.edit(() => {});
      return { vertices, pixels: [...new Uint32Array(bed.grab().buffer)] };
    }, zoom);
  const differ = (a: number, b: number) =>
    [0, 8, 16].some((shift) => Math.abs(((a >> shift) & 0xff) - ((b >> shift) & 0xff)) > 4);

  for (const pixelArt of [true, false]) {
    // A whole turn changes nothing but the way that they are drawn.
    await load(page, crowd(pixelArt, { Rotation: { angle: 2 * Math.PI } }), files);
    const quads = await draw(1);
    await load(page, crowd(pixelArt), files);
    const points = await draw(1);
    expect([points.vertices, quads.vertices]).toEqual([1000, 6000]);
    expect(quads.pixels.filter((pixel) => pixel !== 0xff000000).length).toBeGreaterThan(10_000);
    const unlike = points.pixels.filter((pixel, at) => differ(pixel, quads.pixels[at]));
    expect(unlike.length).toBe(0);
  }
  expect((await draw(3)).vertices).toBe(6000);
});
