import { expect, test } from "vitest";
import { eventually, pressAlong, useProject } from "./editor-support.ts";
import { pixelsOf } from "./support.ts";

const entity = (name: string, x: number, components: object) => ({
  name,
  components: { Position: { x }, ...components },
});

const { open } = useProject(
  {
    "tile.svg":
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0Z" fill="#00f"/></svg>',
    "kinds.scene.json": JSON.stringify({
      plugins: ["repeating", "nine-slice", "polygons"],
      resources: { Camera: { width: 100, height: 60 } },
      images: { tile: "./tile.svg" },
      entities: [
        entity("band", 5000, {
          RepeatingSprite: { frame: "tile", endlessX: true, height: 40, layer: -1 },
        }),
        entity("panel", -30, { NineSlice: { frame: "tile", width: 20, height: 20 } }),
        entity("dart", 0, {
          Polygon: { x: [0, 30, 10, 0], y: [-15, -15, -5, 15], colour: "#f00" },
        }),
      ],
    }),
  },
  "inspector",
);

test("a click picks each kind by its own shape, and the inspector moves a polygon's point", async () => {
  const page = await open("kinds.scene.json");
  const clicks = [
    [-30, 0, "NineSlice.width"],
    [15, 0, "RepeatingSprite.width"],
    [5, -10, "Polygon.outline"],
  ] as const;
  for (const [x, y, field] of clicks) {
    await pressAlong(page, [x, y]);
    await page.mouse.up();
    await page.getByLabel(field, { exact: true }).waitFor();
  }

  const inNotch = await page.evaluate(() => window.game.renderer.toScreen(15, -3));
  const colour = async () => (await pixelsOf(page)).at(inNotch.x, inNotch.y);
  expect(await colour()).toEqual([0, 0, 255]);
  await page.getByText("4 elements").first().click();
  const point = page.getByLabel("Polygon.x[2]", { exact: true });
  await point.fill("30");
  await point.press("Enter");
  await eventually(colour).toEqual([255, 0, 0]);
});
