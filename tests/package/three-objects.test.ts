import { expect, test } from "vitest";
import { pixelsOf } from "../browser/support.ts";
import { project, scriptsIn, write } from "./installed.ts";
import { usePages } from "./pages.ts";

const { openBuilt } = usePages();

const demo = { title: "Mine", description: "", group: "game", scene: "./main.scene.json" };
/** From the shaders of three.js's own materials. */
const MATERIALS = "#define RECIPROCAL_PI";
const VIEW = `
import { Mesh, MeshStandardMaterial } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { provideObjects } from "tickloom/io/render/three";

const glowing = new MeshStandardMaterial({ emissive: "#0f0" });
const slab = { create: () => new Mesh(new RoundedBoxGeometry(3000, 3000, 10), glowing) };
export default (stage) => provideObjects(stage.renderer, { slab });`;

test("a build holds three.js's materials only for a game that has objects of its own", async () => {
  const { folder, dist, tickloom } = await project({
    "mine.demo.json": demo,
    "main.scene.json": { plugins: ["repeating", "nine-slice", "polygons"], entities: [] },
  });
  expect(await tickloom("build")).toMatchObject({ status: 0 });
  expect(scriptsIn(dist).includes(MATERIALS)).toBe(false);

  write(folder, {
    "view.ts": VIEW,
    "mine.demo.json": { ...demo, view: "./view.ts" },
    "main.scene.json": {
      plugins: ["three-objects"],
      entities: [{ components: { ThreeObject: { name: "slab" } } }],
    },
  });
  expect(await tickloom("build")).toMatchObject({ status: 0 });
  expect(scriptsIn(dist).includes(MATERIALS)).toBe(true);
  const { page } = await openBuilt(dist);
  const middle = async () => (await pixelsOf(page)).at(200, 200);
  await expect.poll(middle).toEqual([0, 255, 0]);
});
