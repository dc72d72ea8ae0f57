import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { entities, entity, intGrid, level, project } from "../systems/ldtk/support.ts";
import { eventually, useProject, valuesOf } from "./editor-support.ts";
import { advance, pixelsOf, useBrowser } from "./support.ts";

const levelOf = (page: Page) => page.evaluate(() => window.game.engine.world.scene.fragment);

describe("the example", () => {
  const open = useBrowser();

  test("is walked into the maze with keys, and rewinds to the same picture", async () => {
    const page = await open("/?demo=ldtk&paused", { viewport: { width: 640, height: 480 } });
    await page.waitForFunction(() => window.game);
    const hold = async (key: string, ticks: number) => {
      await page.keyboard.down(key);
      await advance(page, ticks);
      await page.keyboard.up(key);
    };
    const picture = async (title: string) => {
      await page.getByText(title).waitFor();
      await page.evaluate(() => window.game.renderer.whenReady());
      await page.evaluate(() => new Promise(requestAnimationFrame));
      const { at } = await pixelsOf(page);
      return Array.from({ length: 60 }, (_, index) => at(20 + index * 10, 220)).join(" ");
    };
    await hold("ArrowUp", 12);
    await hold("ArrowRight", 45);
    await hold("ArrowUp", 14);
    const courtyard = await picture("The courtyard");
    await hold("ArrowRight", 110);
    expect(await picture("The hedge maze")).not.toBe(courtyard);
    await page.evaluate(() => window.game.timeline.seek(71));
    expect(await picture("The courtyard")).toBe(courtyard);
  });
});

describe("a level that is saved", () => {
  const cave = (x: number) => level("Cave", [entities([entity("Coin", x, 0)]), intGrid([[1]])]);
  const gate = level("Gate", [entities([entity("Hero", 40, 0)])]);
  const head = level("Cave", null, { externalRelPath: "world/Cave.ldtkl" });
  const walks = { Traveller: {}, Velocity: { x: 240 }, Body: {}, Collider: { trigger: true } };
  const files = {
    "game.demo.json": { title: "Game", description: "", group: "game", scene: "./a.scene.json" },
    "a.scene.json": {
      plugins: ["collision", "ldtk"],
      prefabs: { hero: { components: walks }, coin: {} },
      ldtk: "world.ldtk",
      entities: [],
    },
    "world.ldtk": { ...project([gate, cave(0)]), levels: [gate, head] },
    "world/Cave.ldtkl": cave(0),
  };
  const { open, write } = useProject(
    Object.fromEntries(Object.entries(files).map(([path, data]) => [path, JSON.stringify(data)])),
  );

  test("reloads under the player who has walked into it", async () => {
    const page = await open("game");
    await advance(page, 8);
    write("world/Cave.ldtkl", JSON.stringify(cave(32)));
    await eventually(() => valuesOf(page, "Coin", "Position")).toEqual({ x: 40, y: -8 });
    expect((await valuesOf(page, "Hero", "Position")).x).toBeCloseTo(16);
  });

  test("reloads where the bare project was opened at that level", async () => {
    const page = await open("world.ldtk");
    await page.getByLabel("Level").selectOption("Cave");
    await eventually(() => levelOf(page)).toBe("Cave");
    write("world/Cave.ldtkl", JSON.stringify(cave(16)));
    await eventually(() => valuesOf(page, "Coin", "Position")).toEqual({ x: 24, y: -8 });
  });
});
