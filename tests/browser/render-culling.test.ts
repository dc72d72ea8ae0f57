import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { at, pictureOf, png, sceneOf, useRenderer } from "./render-support.ts";

const open = useRenderer();
const CROWD = 40_000;
const FILES = { "red.png": png("r"), "bar.png": png("g".repeat(400), "g".repeat(400)) };
const dot = (fields = {}) => ({ Sprite: { frame: "red", width: 4, height: 4, ...fields } });

/** Each is followed by many specks where it stands, so that no neighbouring id keeps it in view. */
function amongCrowd(sprites: ReturnType<typeof at>[], keys = {}) {
  const specks = (count: number, Position: object) => ({
    count,
    components: { Position, ...dot({ opacity: 0 }) },
  });
  const entities = sprites.flatMap((sprite) => {
    const padding = specks(300, sprite.components.Position);
    return [padding, sprite, padding];
  });
  const images = { red: { file: "red.png", pixelArt: true }, bar: "bar.png" };
  return sceneOf([...entities, specks(CROWD, { x: 1e5, y: 1e5 })], { images, ...keys });
}

const drawn = (page: Page) => page.evaluate(() => bed.renderer.stats.drawn);

test("a crowd out of view is not drawn, but whatever reaches into view from afar is", async () => {
  const scene = amongCrowd(
    [
      at(-1000, 40, dot({ width: 2000 })),
      at(1000, 30, dot({ pivotX: 250.5 })),
      at(1000, 20, { ...dot(), Scale: { x: 510 } }),
      at(-190, 10, { Sprite: { frame: "bar" } }),
      at(-590, 0, { Sprite: { frame: "bar", height: 6 } }),
      at(20, 1000, { ...dot({ width: 2100 }), Rotation: { angle: Math.PI / 2 } }),
      at(2000, -20, { ...dot(), Parallax: { x: 0, originX: 2000 } }),
    ],
    { plugins: ["layers"] },
  );
  const page = await open(scene, FILES);
  const picture = await pictureOf(page);
  const letters = [40, 30, 20, 10, 0, -20].map((y) => picture.letterAt(-1, y)).join("");
  expect(letters + picture.letterAt(20, -40)).toBe("rrrggrr");
  expect(await drawn(page)).toBeLessThan(CROWD / 4);
});

test("sprites that were left out come back with the camera, a write to a column, or a rewind", async () => {
  const scene = amongCrowd([at(5000, 0, dot(), "far"), at(-5000, 0, dot(), "other")], {
    plugins: ["layers"],
    layers: { 0: { sortBy: "y" } },
  });
  const page = await open(scene, FILES);
  expect(await drawn(page)).toBeLessThan(1000);
  const seen = await page.evaluate(() => {
    const reds = () => bed.grab().filter((level, at) => at % 4 === 0 && level === 255).length;
    const redAfter = (change: () => void) => {
      change();
      const atOnce = reds();
      // Long enough for a row that has changed to be measured again, and the list cut down.
      for (let look = 0; look < 36; look++) {
        bed.engine.step();
        bed.renderer.draw();
      }
      return [atOnce, reds()];
    };
    const start = new bed.Snapshot(bed.engine.world);
    const moveOther = (x: number) =>
      bed.edit((world) => {
        world.columns(bed.Position).x[world.named("other")] = x;
      });
    return [
      redAfter(() => moveOther(0)),
      redAfter(() => bed.edit((world) => Object.assign(world.resource(bed.Camera), { x: 5000 }))),
      redAfter(() => moveOther(5020)),
      redAfter(() => {
        bed.restore(bed.engine, start);
        bed.renderer.draw();
      }),
    ];
  });
  expect(seen).toEqual([16, 16, 32, 0].map((count) => [count, count]));
  expect(await drawn(page)).toBeLessThan(1000);
});

test("a sprite that an effect slides in from afar is drawn", async () => {
  const page = await open(amongCrowd([at(400, 0, dot(), "far")], { plugins: ["effects"] }), FILES);
  await page.evaluate(() => {
    const options = { seconds: 1, ease: "linear", x: -800 } as const;
    bed.edit((world) => bed.effects.fadeIn(world, world.named("far"), options));
    bed.engine.step(29);
    bed.renderer.draw();
  });
  expect((await pictureOf(page)).ink().area).toBeGreaterThan(4);
  expect(await drawn(page)).toBeLessThan(CROWD / 4);
});
