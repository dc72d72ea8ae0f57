import { expect, test } from "vitest";
import { at, load, pictureOf, sceneOf, useRenderer } from "./render-support.ts";

const show = useRenderer();
const label = (Text: object, camera = {}) => sceneOf([at(0, 0, { Text })], {}, camera);

test("text in any script has the pixels that the browser itself draws", async () => {
  const page = await show(sceneOf([]));
  for (const value of ["Tickloom", "Привет", "مرحبا بكم", "नमस्ते", "こんにちは"]) {
    await load(page, label({ value, size: 10, font: "sans-serif", align: "left" }, { zoom: 2 }));
    const ink = (await pictureOf(page)).ink();
    const own = await page.evaluate((value) => {
      const options = { willReadFrequently: true };
      const pen = new OffscreenCanvas(100, 60).getContext("2d", options);
      if (!pen) throw new Error("no canvas");
      Object.assign(pen, { font: "20px sans-serif", fillStyle: "#fff" });
      pen.fillText(value, 0, 40);
      const { data } = pen.getImageData(0, 0, 100, 60);
      const shares = Array.from({ length: 6000 }, (_, index) => data[index * 4 + 3] / 255);
      const area = shares.reduce((sum, share) => sum + share);
      const x = shares.reduce((sum, share, index) => sum + share * ((index % 100) + 0.5), 0) / area;
      return { area, x, partial: shares.filter((share) => share > 0.1 && share < 0.9).length };
    }, value);
    expect(own.area, value).toBeGreaterThan(20);
    expect(ink.area / own.area, value).toBeCloseTo(1, 1);
    expect(ink.x, value).toBeCloseTo(own.x, 0);
    expect(ink.partial / own.partial, value).toBeCloseTo(1, 1);
  }
});

test("text is aligned, broken into lines, coloured and outlined", async () => {
  const page = await show(sceneOf([]));
  const drawn = async (Text: object) => {
    await load(page, label({ value: "HHH", size: 20, ...Text }));
    return pictureOf(page);
  };
  const centred = (await drawn({})).ink();
  expect(Math.hypot(centred.x, centred.y)).toBeLessThan(1);
  const corner = (await drawn({ align: "right", verticalAlign: "top" })).ink().box;
  expect(Math.max(corner.right, corner.top)).toBeLessThanOrEqual(0);
  const lines = await drawn({ value: "HHH\r\nHHH" });
  expect(lines.ink().box.top - lines.ink().box.bottom).toBe(
    centred.box.top - centred.box.bottom + 25,
  );
  expect((await drawn({ value: "HHH HHH", wrap: 70 })).data.equals(lines.data)).toBe(true);
  const edged = await drawn({ colour: "#f00", outline: 3, outlineColour: "#00f" });
  expect(edged.ink("red").area).toBeCloseTo(centred.area, 0);
  expect(edged.ink("green").area).toBe(0);
  expect(Math.abs(edged.ink("blue").box.top - centred.box.top - 3)).toBeLessThanOrEqual(1);
});

test("an edge of a letter stays within two pixels at any zoom", async () => {
  const page = await show(label({ value: "I", size: 20, font: "sans-serif" }));
  for (const zoom of [4, 4.9, 30, 60]) {
    await page.evaluate((zoom) => {
      bed.renderer.viewer.zoom = zoom;
      bed.renderer.draw();
      bed.renderer.draw();
    }, zoom);
    const picture = await pictureOf(page);
    const across = Array.from({ length: 200 }, (_, x) => picture.letterAt(x - 100, 0)).join("");
    expect(across, `zoom ${zoom}`).toMatch(/^\.+\?{0,2}w+\?{0,2}\.+$/);
  }
});

test("thousands of labels are one draw call, and text that keeps changing reuses its room", async () => {
  const numbers = { pick: Array.from({ length: 22 }, (_, number) => String(number)) };
  const Position = { x: { between: [-90, 90] }, y: { between: [-45, -35] } };
  const crowd = { Position, Text: { value: numbers, size: 6, colour: "#00f" } };
  const counter = at(0, 15, { Text: { value: "8", size: 250, colour: "#f00" } });
  const page = await show(sceneOf([counter, { count: 5000, pool: true, components: crowd }]));
  const before = await pictureOf(page);
  const seen = await page.evaluate(() => {
    const { drawCalls, drawn } = bed.renderer.stats;
    const textures = bed.held.Texture;
    // The atlas holds about twenty labels this large.
    for (let count = 10_000; count < 10_050; count++) {
      bed.edit((world) => world.set(1, bed.Text, { value: String(count) }));
    }
    bed.edit((world) => world.set(1, bed.Text, { value: "8" }));
    return { drawCalls, drawn, moreTextures: bed.held.Texture - textures };
  });
  expect(seen).toEqual({ drawCalls: 1, drawn: 5001, moreTextures: 0 });
  expect(before.ink("blue").area).toBeGreaterThan(1000);
  expect((await pictureOf(page)).data.equals(before.data)).toBe(true);
});
