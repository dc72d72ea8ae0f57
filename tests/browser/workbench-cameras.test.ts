import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { click, eventually, useProject, valuesOf } from "./editor-support.ts";
import { pixelsOf, step, tickOf } from "./support.ts";

const painting = (colour: string) => `vec4 shade(vec2 uv) {\n  return vec4(${colour}, 1.0);\n}\n`;
const dot = (name: string, x: number, layer: number, more = {}) => ({
  name,
  components: { Position: { x, y: 0 }, Circle: { radius: 10, colour: "#fff", layer }, ...more },
});
const half = (settings: object) => ({
  components: { Viewport: { screenWidth: 0.5, width: 60, height: 60, ...settings } },
});

const { open, write } = useProject({
  "split.scene.json": JSON.stringify({
    plugins: ["viewports", "shaders", "post-processing"],
    postProcessing: [{ ColourGrade: { saturation: 0, strength: 0 } }],
    shaders: { paint: "./paint.frag" },
    resources: { MainViewport: { visible: false } },
    entities: [
      dot("west", -300, 0, { Shader: { name: "paint" } }),
      dot("hidden", -300, 5),
      dot("east", 300, 0),
      half({ x: -300, highestLayer: 4 }),
      half({ x: 285, screenX: 0.5, angle: Math.PI / 2 }),
    ],
  }),
  "far.scene.json": JSON.stringify({
    plugins: ["layers", "tweens"],
    resources: { Camera: { x: 400, width: 200, height: 100 } },
    entities: [
      {
        components: { Position: {}, Parallax: { x: 0.25, originX: 40 } },
        children: { moon: { components: { ...dot("", 0, 0).components, Parent: { x: 100 } } } },
      },
    ],
  }),
  "paint.frag": painting("1.0, 0.0, 0.0"),
});

/** Where a point of the world's x axis is in the window, as one of the two viewports shows it. */
const placeOf = (page: Page, x: number, side: number) =>
  page.evaluate(
    ([x, side]) => {
      const { renderer } = window.game;
      return renderer.toScreen(x, 0, renderer.views()[side].viewport?.id);
    },
    [x, side],
  );

test("a saved shader shows at once, a broken one is placed, and the inspector steers a pass", async () => {
  const page = await open("split.scene.json", /paint\.frag/);
  const colour = async () => {
    const { x, y } = await placeOf(page, -300, 0);
    return (await pixelsOf(page)).at(x, y);
  };
  await eventually(colour).toEqual([255, 0, 0]);
  await step(page, 7);
  write("paint.frag", painting("0.0, greeen, 0.0"));
  const error = page.getByRole("alert").filter({ hasText: "paint.frag:2:1: 'greeen'" });
  await error.waitFor();
  await eventually(colour).toEqual([255, 255, 255]);
  write("paint.frag", painting("0.0, 1.0, 0.0"));
  await eventually(colour).toEqual([0, 255, 0]);
  expect([await error.count(), await tickOf(page)]).toEqual([0, 7]);

  await page.getByRole("tab", { name: "Resources" }).click();
  const strength = page.getByLabel("ColourGrade.strength", { exact: true });
  await strength.fill("1");
  await strength.press("Enter");
  await eventually(colour).toEqual([182, 182, 182]);
});

test("a click picks what that viewport shows, and a drag follows a turned one", async () => {
  const page = await open("split.scene.json");
  const [west, east, further] = [
    await placeOf(page, -300, 0),
    await placeOf(page, 300, 1),
    await placeOf(page, 280, 1),
  ];
  for (const [name, { x, y }] of Object.entries({ west, east })) {
    await page.mouse.click(x, y);
    const isSelected = (name: string) =>
      window.bench?.selection.id === window.game.engine.world.named(name);
    expect(await page.evaluate(isSelected, name), name).toBe(true);
  }
  await click(page, "Move");
  await page.mouse.move(east.x, east.y);
  await page.mouse.down();
  await page.mouse.move(further.x, further.y, { steps: 3 });
  await page.mouse.up();
  await eventually(async () => Math.round((await valuesOf(page, "east", "Position"))?.x)).toBe(280);
  expect((await valuesOf(page, "east", "Position"))?.y).toBeCloseTo(0);
});

test("a click picks what has parallax where it is drawn, and no resource is listed empty", async () => {
  const page = await open("far.scene.json");
  const { x, y } = await page.evaluate(() => window.game.renderer.toScreen(370, 0));
  await eventually(async () => (await pixelsOf(page)).at(x, y)).toEqual([255, 255, 255]);
  await page.mouse.click(x, y);
  expect(await page.evaluate(() => window.bench?.selection.id)).toBe(2);

  await page.getByRole("tab", { name: "Resources" }).click();
  await page.getByRole("heading", { name: "Tweening" }).waitFor();
  expect(await page.getByRole("heading", { name: "TweenHandles" }).count()).toBe(0);
});
